//! The full-screen front end: event → command (`keys`) → state (`act`, `receive`) → render (`draw`).
//!
//! Only this loop, `terminal` and `tasks` touch the outside world.

mod act;
mod app;
mod command;
mod cursor;
mod dialog;
mod draw;
mod form;
mod group;
mod home;
mod keys;
mod receive;
mod records;
mod room;
mod tasks;
mod terminal;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use tokio::time::{MissedTickBehavior, interval};

use self::app::{App, Effect};
pub use self::tasks::Start;
use self::tasks::Tasks;
use self::terminal::Terminal;
use crate::failure::Failure;
use crate::keyboard::Keyboard;
use crate::profile::Profile;
use crate::text::Texts;

/// Runs until the player quits, and gives what to print afterwards.
pub async fn run(
    texts: Texts,
    profile: Profile,
    start: Start,
    notices: &[String],
) -> Result<Option<String>, Failure> {
    let broken = |error: std::io::Error| Failure::Terminal(error.to_string());
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut tasks = Tasks::new(profile.clone());
    let mut app = App::new(texts, profile);
    tasks.begin(&mut app, start);
    if !notices.is_empty() {
        app.tell(notices.join(" "));
    }

    let mut terminal = Terminal::enter().map_err(broken)?;
    // On Windows crossterm reads keys from the console, which knows nothing of pastes.
    let (mut keyboard, mut taps) = (Keyboard::new(cfg!(windows)), keys::Taps::default());
    let mut ticks = interval(Duration::from_millis(250));
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        for effect in std::mem::take(&mut app.effects) {
            match effect {
                Effect::Quit => {
                    drop(terminal);
                    let kept = tasks.finish().await;
                    return Ok(app.farewell().filter(|_| kept));
                }
                Effect::Bell => terminal.ring(),
                Effect::Redraw => terminal.forget().map_err(broken)?,
                Effect::Task(task) => tasks.run(task, &mut app),
            }
        }
        let mut targets = Vec::new();
        terminal.show(&app.title(), |frame| targets = draw::frame(frame, &app, colour)).map_err(broken)?;
        tokio::select! {
            event = keyboard.next() => match event {
                Some(event) => for command in taps.commands(&app, &targets, event, Instant::now()) {
                    app.act(command);
                },
                None => app.effects.push(Effect::Quit),
            },
            news = tasks.next() => app.receive(news),
            _ = ticks.tick() => app.tick(jiff::Timestamp::now().as_millisecond()),
        }
    }
}
