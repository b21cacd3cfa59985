//! What the server prints when it has started: how to get in, and where the games are kept.

use std::io::{IsTerminal, Write};

use qrcode::{Color, EcLevel, QrCode};
use url::{Host, Url};

use super::words;
use crate::own_words::OwnWords;
use crate::{Config, Server, lan};

/// The light border around a QR code, in modules. Two are enough on a screen, and the banner fits 24 rows.
const MARGIN: usize = 2;
const MOST_SKIPPED: usize = 10;

/// `opened` is the page that a browser is about to show.
pub fn print(server: &Server, config: &Config, opened: Option<&str>) {
    let (urls, stdout) = (server.urls(), std::io::stdout());
    // Programs read this line.
    let mut banner = format!("listening on http://{}\n", server.local_addr());
    if stdout.is_terminal()
        && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
        && let Some(url) = urls.first().filter(|url| !is_loopback(url))
    {
        banner += &qr_code(url).unwrap_or_default();
    }
    banner += &directions(urls, config, lan::in_container());
    banner += &server.own_words.as_ref().map(word_list).unwrap_or_default();
    if let Some(page) = opened {
        banner += &format!(
            "Start a group at {page}\n\
             Keep this window open while people play. Ctrl-C stops Parlor.\n\
             Lass dieses Fenster offen, solange gespielt wird. Strg+C beendet Parlor.\n"
        );
    }
    // A Windows console has to be asked to follow colour codes, which anstream does.
    let _ = anstream::AutoStream::always(stdout).write_all(banner.as_bytes());
}

fn directions(urls: &[String], config: &Config, in_container: bool) -> String {
    let Some((best, others)) = urls.split_first() else { return String::new() };
    let mut rows = vec![("In a browser", best.clone())];
    rows.extend(others.iter().map(|url| ("  or", url.clone())));
    // A shell would take an IPv6 address's brackets for a pattern.
    let quote = if best.contains('[') { "\"" } else { "" };
    rows.push(("In a terminal", format!("parlor --server {quote}{best}{quote}")));
    rows.push(match &config.data {
        Some(folder) => {
            let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.clone());
            ("Games are in", folder.display().to_string())
        }
        None => ("Games are in", "memory, and end with the server".into()),
    });
    rows.extend(config.data.is_some().then(|| ("Your groups", "parlor-server link".into())));
    rows.extend(config.password.is_some().then(|| ("Password", "needed".into())));

    let rows: String = rows.iter().map(|(label, value)| format!("  {label:<15}{value}\n")).collect();
    format!("\n{rows}\n{}", caveat(best, config, in_container))
}

fn word_list(own: &OwnWords) -> String {
    // What hangman skips may be a question of the quiz, and the banner may be on a projector.
    let list = if own.questions() > 0 { &own.quiz } else { own.shown() };
    let notes: String = words::notes(list, MOST_SKIPPED).iter().map(|note| format!("  {note}\n")).collect();
    let hangman = match own.hangman.kept() {
        0 => "Hangman can play none of them, and keeps its built-in words.".into(),
        _ => format!("Hangman has {} from it.", words::count(&own.hangman)),
    };
    let (questions, offered) = (own.questions(), own.quiz.offered());
    format!(
        "The quiz has {questions} of your list's {offered} entries: those with a clue.\n{hangman}\n{notes}\n"
    )
}

fn caveat(url: &str, config: &Config, in_container: bool) -> &'static str {
    if config.public_url.is_some() {
        ""
    } else if config.listen.is_some_and(|address| address.ip().to_canonical().is_loopback()) {
        "Only this machine can connect. To let others in, leave out --listen.\n"
    } else if in_container {
        "A container may not see the address at which others reach its host. For links\n\
         and QR codes that work, give it as --public-url or PARLOR_PUBLIC_URL.\n"
    } else if is_loopback(url) {
        "This machine is on no network. Once it joins one, links in the browser follow.\n"
    } else {
        ""
    }
}

fn is_loopback(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| match url.host() {
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    })
}

/// Two modules to a character, in a black and a white that no theme changes. As much as possible is drawn as
/// background, which also fills the gaps that some terminals leave between lines.
fn qr_code(url: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(url, EcLevel::L).ok()?;
    let inside = |at: usize| at.checked_sub(MARGIN).filter(|at| *at < code.width());
    let shade = |x, y| inside(x).zip(inside(y)).map_or(Color::Light, |at| code[at]).select(16, 231);
    let side = code.width() + 2 * MARGIN;
    let mut picture = String::from("\n");
    for y in (0..side).step_by(2) {
        picture += "  ";
        for x in 0..side {
            let (upper, lower) = (shade(x, y), shade(x, y + 1));
            let glyph = if upper == lower { ' ' } else { '▄' };
            picture += &format!("\x1b[48;5;{upper};38;5;{lower}m{glyph}");
        }
        picture += "\x1b[0m\n";
    }
    Some(picture)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_banner_names_every_address_the_command_and_the_data_but_not_the_password() {
        let config = Config { password: Some("sesame".into()), ..Config::default() };
        assert_eq!(
            directions(&["http://[fd00::7]:7275".into(), "http://10.8.0.2:7275".into()], &config, false),
            "\n  In a browser   http://[fd00::7]:7275\n    or           http://10.8.0.2:7275\n  \
             In a terminal  parlor --server \"http://[fd00::7]:7275\"\n  \
             Games are in   memory, and end with the server\n  Password       needed\n\n"
        );
    }

    #[test]
    fn an_address_that_friends_cannot_use_comes_with_its_remedy() {
        let (here, mut config) = ("http://127.0.0.1:7275", Config::default());
        assert_eq!(caveat("http://192.168.1.7:7275", &config, false), "");
        assert!(caveat(here, &config, false).contains("no network"));
        assert!(caveat(here, &config, true).contains("PARLOR_PUBLIC_URL"));
        config.listen = "127.0.0.1:7275".parse().ok();
        assert!(caveat(here, &config, true).contains("--listen"));
        config.public_url = Some("https://games.example.org".into());
        assert_eq!(caveat("https://games.example.org", &config, true), "");
    }

    #[test]
    fn the_qr_code_is_black_on_white_whatever_the_terminals_own_colours() {
        let url = "http://192.168.178.123:7275";
        let mut terminal = vt100::Parser::default();
        terminal.process(qr_code(url).unwrap().replace('\n', "\r\n").as_bytes());
        let shown = |x: usize, y: usize| {
            let cell = terminal.screen().cell(1 + y as u16 / 2, 2 + x as u16).unwrap();
            if y % 2 == 1 && cell.contents() == "▄" { cell.fgcolor() } else { cell.bgcolor() }
        };
        let code = QrCode::with_error_correction_level(url, EcLevel::L).unwrap();
        let wanted = code.render().dark_color('#').light_color('.').quiet_zone(false).build();
        let modules: Vec<&[u8]> = wanted.lines().map(str::as_bytes).collect();
        for (x, y) in (0..29usize).flat_map(|x| (0..29usize).map(move |y| (x, y))) {
            let module = modules.get(y.wrapping_sub(2)).and_then(|row| row.get(x.wrapping_sub(2)));
            assert_eq!(shown(x, y), vt100::Color::Idx(if module == Some(&b'#') { 16 } else { 231 }));
        }
    }
}
