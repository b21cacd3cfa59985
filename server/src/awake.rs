//! Keeps a laptop and its display awake while people play on it. Closing its lid still puts it to sleep.

use std::time::Duration;

use tokio::time::{Instant, sleep};

/// Well below the shortest time after which a system can be set to sleep, which is a minute.
const LOOK_AGAIN: Duration = Duration::from_secs(10);
/// The system's own timer has long run out, so it would sleep at once between two rounds.
const LINGER: Duration = Duration::from_secs(300);

/// Never returns; dropping it lets the machine sleep.
pub async fn during_play(is_playing: impl Fn() -> bool) {
    hold_while(is_playing, || {
        forbid_sleep().inspect_err(|error| tracing::debug!("the machine cannot be kept awake: {error}")).ok()
    })
    .await;
}

async fn hold_while<Guard>(is_playing: impl Fn() -> bool, take: impl Fn() -> Guard) {
    let (mut held, mut played_at) = (None, Instant::now());
    loop {
        sleep(LOOK_AGAIN).await;
        if is_playing() {
            played_at = Instant::now();
            held.get_or_insert_with(&take);
        } else if played_at.elapsed() >= LINGER {
            held = None;
        }
    }
}

/// The display stays on too: with Modern Standby, a dark screen is where sleep begins. The request belongs to
/// the calling thread, so the runtime must have just one.
#[cfg(windows)]
fn forbid_sleep() -> Result<keepawake::KeepAwake, keepawake::Error> {
    keepawake::Builder::default().idle(true).display(true).create()
}

/// Each program holds off sleep while `cat` runs, and `cat` ends with its input, however the server ends.
#[cfg(not(windows))]
fn forbid_sleep() -> std::io::Result<Vec<tokio::process::Child>> {
    use std::process::Stdio;
    let has_desktop = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    let start = |&(program, arguments): &(&str, &[&str])| {
        let mut command = tokio::process::Command::new(program);
        command.args(arguments).arg("cat").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().ok()
    };
    let started: Vec<_> = inhibitors(std::env::consts::OS, has_desktop).iter().filter_map(start).collect();
    if started.is_empty() {
        Err(std::io::Error::other("it has no desktop that can be asked"))
    } else {
        Ok(started)
    }
}

#[cfg(not(windows))]
fn inhibitors(system: &str, has_desktop: bool) -> &'static [(&'static str, &'static [&'static str])] {
    match system {
        "macos" => &[("/usr/bin/caffeinate", &["-d", "-i"])],
        // GNOME blanks the display whatever systemd was told.
        _ if has_desktop => &[
            ("systemd-inhibit", &["--what=idle:sleep", "--who=Parlor", "--why=People are playing"]),
            (
                "gnome-session-inhibit",
                &["--inhibit", "idle", "--app-id", "Parlor", "--reason", "People are playing"],
            ),
        ],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;

    #[cfg(not(windows))]
    #[test]
    fn a_mac_keeps_its_display_on_and_a_machine_without_a_desktop_is_left_alone() {
        assert!(inhibitors("macos", false)[0].1.contains(&"-d"));
        assert!(inhibitors("linux", false).is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn sleep_is_held_off_during_play_and_for_a_while_after_it() {
        let (playing, guard) = (Cell::new(false), Rc::new(()));
        let watch = async {
            let mut held = Vec::new();
            for (is_playing, time) in
                [(false, LINGER), (true, 2 * LOOK_AGAIN), (false, LINGER / 2), (false, LINGER)]
            {
                playing.set(is_playing);
                sleep(time).await;
                held.push(Rc::strong_count(&guard) - 1);
            }
            held
        };
        tokio::select! {
            () = hold_while(|| playing.get(), || guard.clone()) => unreachable!(),
            held = watch => assert_eq!(held, [0, 1, 1, 0]),
        }
    }
}
