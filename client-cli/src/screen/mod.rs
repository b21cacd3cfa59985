//! The full-screen front end: event → command (`keys`) → state (`act`, `receive`) → render (`draw`).
//!
//! Only this loop, `terminal` and `errands` touch the outside world.

mod act;
mod app;
mod command;
mod dialog;
mod draw;
mod errands;
mod form;
mod home;
mod keys;
mod receive;
mod records;
mod table;
mod terminal;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::EventStream;
use futures_util::StreamExt;
use parlor_protocol::Replay;
use tokio::time::{MissedTickBehavior, interval};

use self::app::{App, Effect};
use self::errands::Errands;
use self::terminal::Terminal;
use crate::failure::Failure;
use crate::net::{Hosted, Session};
use crate::plan::Plan;
use crate::reach::Profile;
use crate::text::Words;

/// The first screen.
pub enum Start {
    Home,
    /// The room that the session has entered, and the server if this client runs it.
    Room(Box<Session>, Option<Hosted>),
    Local(Plan),
    Replay(Box<Session>, Replay),
}

/// Runs until the player quits, and gives what to print afterwards.
pub async fn run(words: Words, profile: Profile, start: Start) -> Result<Option<String>, Failure> {
    let broken = |error: std::io::Error| Failure::Terminal(error.to_string());
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut errands = Errands::new(profile.clone());
    let mut app = App::new(words, profile);
    errands.begin(&mut app, start);

    let mut terminal = Terminal::enter().map_err(broken)?;
    let mut keyboard = EventStream::new();
    let mut ticks = interval(Duration::from_millis(250));
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        for effect in std::mem::take(&mut app.effects) {
            match effect {
                Effect::Quit => {
                    drop(terminal);
                    errands.finish().await;
                    return Ok(app.farewell());
                }
                Effect::Bell => terminal.ring(),
                Effect::Redraw => terminal.forget().map_err(broken)?,
                Effect::Errand(errand) => errands.run(errand, &mut app),
            }
        }
        let mut targets = Vec::new();
        terminal.show(&app.title(), |frame| targets = draw::frame(frame, &app, colour)).map_err(broken)?;
        tokio::select! {
            event = keyboard.next() => match event {
                Some(Ok(event)) => keys::commands(&app, &targets, event).into_iter().for_each(|command| app.act(command)),
                _ => app.effects.push(Effect::Quit),
            },
            news = errands.next() => app.receive(news),
            _ = ticks.tick() => app.tick(jiff::Timestamp::now().as_millisecond()),
        }
    }
}
