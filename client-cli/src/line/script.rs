//! Prints a script's round as a console would.

use parlor_protocol::{Seat, Status};

use super::console::{Console, Prompt, Style};
use super::narrate;
use super::transcript::Transcript;
use crate::scene::{self, Round};
use crate::session::{Room, RoomNews};
use crate::text::{self, names, news, t};

/// The choices stand side by side in lines of this width.
const WIDTH: usize = 76;

#[derive(Default)]
pub struct Printer {
    pub transcript: Transcript,
    /// The turn and the seat that were last said to be asked.
    announced: Option<(i64, Option<Seat>)>,
}

impl Printer {
    /// Nothing of a player's own view is printed until they have the keyboard.
    pub fn show(&mut self, console: &mut Console, room: &Room, news: &RoomNews) -> Option<()> {
        let (round, now) = (room.round()?, &room.snapshot);
        let (lines, earlier) = round.console()?;
        if news.is_new_round || news.hides_hand {
            *self = Self::default();
        }
        if news.is_new_round && !room.is_program() {
            console.say_all([vec![String::new()], narrate::heading(room)].concat());
        }
        console.say_all(news.moves.iter().filter_map(|made| scene::stand_in(&round.names, made)));
        if room.handing_over {
            return None;
        }
        let is_running = room.is_playing() && now.waiting_for.is_empty();
        let fresh = self.transcript.follow(lines, earlier);
        fresh.grown.iter().for_each(|(old, line)| console.go_on(old, line));
        fresh.lines.iter().for_each(|line| console.begin(line));
        console.say_all(self.transcript.board(&round));
        if !is_running {
            console.close();
        }
        let asks_a_person = names::taken(now).any(|(seat, it)| !it.bot && now.waiting_for.contains(&seat));
        let asked = Some((now.turn, now.you.filter(|_| room.is_my_turn())));
        if now.status == Status::Finished && news.moved_on {
            console.say_all(if room.is_program() {
                ending(room, &round)
            } else {
                narrate::ending(room, &round)
            });
        } else if asks_a_person && std::mem::replace(&mut self.announced, asked) != asked {
            console.say_all(
                narrate::turn(room, &round).filter(|_| now.seats.len() > 1 || now.clock_ms.is_some()),
            );
            console.say_all(if room.is_my_turn() { question(&round) } else { Vec::new() });
        }
        Some(())
    }
}

/// A program that just ends has nothing to add.
fn ending(room: &Room, round: &Round) -> Vec<String> {
    let has_result = !room.snapshot.winners.is_empty() || round.headline().is_some();
    if has_result { round.ending(&news::record(&room.snapshot)) } else { round.say_all(&round.scene.ending) }
}

/// What stands above the line in which the answer is typed.
fn question(round: &Round) -> Vec<String> {
    let prompt = round.exact_prompt();
    if round.field().is_some() {
        return prompt.rsplit_once('\n').map(|(above, _)| above.to_owned()).into_iter().collect();
    }
    let all = round.scene.choices();
    let cells = all[..all.len() - round.buttons().len()].iter().map(|cell| cell.name.clone());
    let rows = text::pack(cells.chain(round.buttons().iter().map(|button| round.caption(button))), WIDTH);
    let prompt = Some(prompt).filter(|text| !text.trim().is_empty());
    prompt.into_iter().chain(rows.iter().map(|row| format!("  {row}"))).collect()
}

/// At a `shared` keyboard the next player must not find the answer on the screen.
pub fn prompt(round: &Round, shared: bool) -> Prompt {
    let text = match round.field() {
        None => t!("line.choose") + " ",
        Some(_) => round.exact_prompt().rsplit('\n').next().unwrap_or_default().into(),
    };
    Prompt { text, style: if shared { Style::Fleeting } else { Style::Exact } }
}
