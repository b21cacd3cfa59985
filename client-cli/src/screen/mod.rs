//! The full-screen front end: event → command (`keys`) → state (`act`, `receive`) → render (`draw`).
//!
//! Only this loop, `terminal`, `tasks` and the session touch the terminal or the network.

mod act;
mod app;
mod canvas;
mod chess;
mod command;
mod dialog;
mod draw;
mod form;
mod hints;
mod home;
mod keys;
mod list;
mod receive;
mod records;
mod room;
mod script;
mod tasks;
mod terminal;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use futures_util::future::OptionFuture;
use parlor_protocol::Request;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, timeout};

pub use self::app::Start;
use self::app::{App, Effect};
use self::terminal::Terminal;
use crate::failure::Failure;
use crate::keyboard::Keyboard;
use crate::net::discovery::Browser;
use crate::profile::Profile;
use crate::session::Session;
use crate::text::t;

/// Runs until the player quits, and gives what to print afterwards.
pub async fn run(profile: Profile, start: Start, notices: &[String]) -> Result<Option<String>, Failure> {
    let broken = |error: std::io::Error| t!("fail.terminal", cause = error);
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut app = App { profile, now: now(), ..App::default() };
    app.begin(start);
    if !notices.is_empty() {
        app.tell(notices.join(" "));
    }

    let mut terminal = Terminal::enter().map_err(broken)?;
    // On Windows crossterm reads keys from the console, which knows nothing of pastes.
    let (mut keyboard, mut taps) = (Keyboard::new(cfg!(windows)), keys::Taps::default());
    let (mut job, mut browser, mut ticks) = (None, None, interval(Duration::from_millis(250)));
    let (_, mut questions) = mpsc::unbounded_channel();
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        for effect in std::mem::take(&mut app.effects) {
            match effect {
                Effect::Quit => {
                    drop(terminal);
                    return Ok(OptionFuture::from(app.server.map(finish)).await.flatten());
                }
                Effect::Bell => terminal.ring(),
                Effect::Redraw => terminal.forget().map_err(broken)?,
                Effect::Browse => browser = Browser::start(),
                Effect::GiveUp(seat) => _ = tokio::spawn(tasks::give_up(app.profile.clone(), seat)),
                // A newer job takes the place of an older one.
                Effect::Task(task) => {
                    let dialogs;
                    (dialogs, questions) = mpsc::unbounded_channel();
                    job = Some(Box::pin(task.run(app.connector(dialogs))));
                }
            }
        }
        // A question whose dialog has been closed is broken off.
        app.answer.take_if(|_| app.dialog.is_none());
        let mut targets = Vec::new();
        let is_free = app.dialog.is_none();
        terminal.show(&app.title(), |frame| targets = draw::frame(frame, &app, colour)).map_err(broken)?;
        tokio::select! {
            event = keyboard.next() => match event {
                Some(event) => for command in taps.commands(&app, &targets, event, Instant::now()) {
                    app.now = now();
                    app.act(command);
                },
                None => app.effects.push(Effect::Quit),
            },
            Some(update) = OptionFuture::from(app.session_mut().map(Session::next)) => {
                app.now = now();
                app.receive(update);
            }
            // A dialog that is open, such as for the name, is not pushed aside.
            Some((question, answer)) = questions.recv(), if is_free => {
                app.answer = Some(answer);
                app.ask(question);
            }
            Some(finished) = OptionFuture::from(job.as_mut()) => {
                job = None;
                app.finish(finished);
            }
            Some(()) = OptionFuture::from(browser.as_mut().map(Browser::changed)) => {
                app.home.servers = browser.iter().flat_map(|browser| browser.found.clone()).collect();
                app.home.refreshed = None;
            }
            _ = ticks.tick() => app.tick(now()),
        }
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// Gives a last move or a `leave` a moment to reach the server, and says how to come back.
async fn finish(mut session: Session) -> Option<String> {
    let way_back = session.way_back();
    if session.state.queued || session.is_busy() {
        let last = if session.state.queued { Request::Leave } else { Request::Ping };
        let _ = timeout(Duration::from_secs(2), session.ask(&last)).await;
    }
    way_back
}
