//! The questions that come before a game: passwords, servers, and who plays at this keyboard.

use super::Console;
use super::console::{Input, Prompt, Style};
use crate::failure::Failure;
use crate::plan::{LONGEST_NAME, Plan};
use crate::text::{safe, t};
use crate::typed;

pub async fn line(console: &mut Console, text: String, secret: bool) -> Result<String, Failure> {
    console.ask(Some(Prompt { text, style: if secret { Style::Secret } else { Style::Plain } }));
    match console.next(|_| true).await {
        Input::Line(line) => Ok(line),
        Input::End | Input::Interrupt => Err(Failure::Cancelled),
    }
}

/// Asks until the answer can be read. The error of `read` is a sentence.
async fn until<T>(
    console: &mut Console,
    text: String,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Failure> {
    loop {
        match read(line(console, text.clone(), false).await?.trim()) {
            Ok(answer) => return Ok(answer),
            Err(why) => console.say(&why),
        }
    }
}

pub async fn consent(console: &mut Console, question: String) -> Result<bool, Failure> {
    until(console, t!("ask.yes_or_no", question = question), typed::consent).await
}

pub async fn position(console: &mut Console, text: String, among: usize) -> Result<usize, Failure> {
    Ok(until(console, text, |typed| within(typed::number(typed), 1, among as i32)).await? as usize - 1)
}

fn within(number: Option<i32>, min: i32, max: i32) -> Result<i32, String> {
    number.filter(|it| (min..=max).contains(it)).ok_or_else(|| t!("mistake.range", min = min, max = max))
}

/// Asks how many play, unless that is settled, and for each person's name. Enter gives seat 1 the name `first`.
pub async fn players(
    console: &mut Console,
    plan: &mut Plan,
    first: Option<String>,
) -> Result<Vec<Option<String>>, Failure> {
    let (range, bots) = (plan.seat_range(), i32::from(plan.bots));
    let (min, max) = ((range.start() - bots).max(1), range.end() - bots);
    let usual = plan.seat_count() - bots;
    if plan.seats.is_none() && min < max {
        let text = t!("ask.players", min = min, max = max, usual = usual);
        let read = |it: &str| within(if it.is_empty() { Some(usual) } else { typed::number(it) }, min, max);
        plan.seats = Some(until(console, text, read).await? + bots);
    }
    let read = |name: &str| match name.chars().count() {
        length if length > LONGEST_NAME => Err(t!("error.bad_name.too_long", max = LONGEST_NAME)),
        _ if safe::defuse(name) != name => Err(t!("error.bad_name.control")),
        _ => Ok(typed::given(name)),
    };
    let mut names = Vec::new();
    for seat in 1..=plan.seat_count() - bots {
        let given = first.clone().filter(|_| seat == 1);
        let usual = given.clone().unwrap_or_else(|| t!("player.unnamed", seat = seat));
        names.push(until(console, t!("ask.name", seat = seat, usual = usual), read).await?.or(given));
    }
    Ok(names)
}
