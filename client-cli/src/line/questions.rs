//! The questions that come before a game: passwords, servers, and who plays at this keyboard.

use std::ops::RangeInclusive;

use super::Console;
use super::console::{Input, Prompt};
use crate::failure::Failure;
use crate::plan::{LONGEST_NAME, Plan};
use crate::text::t;
use crate::typed;

pub async fn line(console: &mut Console, text: String, secret: bool) -> Result<String, Failure> {
    console.ask(Some(Prompt { text, secret }));
    match console.next(|_| true).await {
        Input::Line(line) => Ok(line),
        Input::End | Input::Interrupt => Err(Failure::Cancelled),
    }
}

pub async fn consent(console: &mut Console, text: String) -> Result<bool, Failure> {
    loop {
        match typed::consent(&line(console, text.clone(), false).await?) {
            Some(answer) => return Ok(answer),
            None => console.say(&t!("mistake.consent")),
        }
    }
}

/// An empty line gives `usual`, if there is one.
pub async fn number(
    console: &mut Console,
    text: String,
    range: RangeInclusive<i32>,
    usual: Option<i32>,
) -> Result<i32, Failure> {
    loop {
        let answer = line(console, text.clone(), false).await?;
        let number = if answer.trim().is_empty() { usual } else { typed::number(&answer) };
        match number.filter(|number| range.contains(number)) {
            Some(number) => return Ok(number),
            None => console.say(&t!("mistake.range", min = range.start(), max = range.end())),
        }
    }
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
        plan.seats = Some(number(console, text, min..=max, Some(usual)).await? + bots);
    }
    // A number of seats that the game does not allow needs no names to be refused.
    let people = if range.contains(&plan.seat_count()) { plan.seat_count() - bots } else { 0 };
    let mut names = Vec::new();
    while (names.len() as i32) < people {
        let seat = names.len() + 1;
        let given = first.clone().filter(|_| seat == 1);
        let usual = given.clone().unwrap_or_else(|| t!("player.unnamed", seat = seat));
        let text = t!("ask.name", seat = seat, usual = usual);
        let name = line(console, text, false).await?.trim().to_owned();
        if name.chars().count() > LONGEST_NAME {
            console.say(&t!("error.bad_name.too_long", max = LONGEST_NAME));
        } else if crate::text::safe::defuse(&name) != name {
            console.say(&t!("error.bad_name.control"));
        } else {
            names.push(typed::given(&name).or(given));
        }
    }
    Ok(names)
}
