//! Plays the built-in bots at full speed, on a server inside this process.

use parlor_protocol::request::Replay;
use parlor_protocol::{Request, Status};

use super::commentary::{Outcome, has_forfeited, say};
use super::mover::Mover;
use super::player::Player;
use crate::failure::Failure;
use crate::line::listings;
use crate::plan::{Entry, Plan};
use crate::session::Hosted;
use crate::text::{self, t};

pub async fn run(mover: &mut Mover, plan: Plan, rounds: u32) -> Result<(), Failure> {
    let server = Hosted::private(&Default::default()).await?;
    let mut session = server.connect().await?;
    session.enter(&Entry::Create(plan.clone()), Some(t!("bot.your_program"))).await?;
    let key = if plan.bots > 0 { "bot.practising" } else { "bot.practising_alone" };
    say(&t!(key, game = text::game(plan.game.kind), level = text::named("level", plan.level)));

    let mut player = Player { session, commentary: None, is_fresh: false };
    let (mut won, mut drawn, mut lost, mut forfeited, mut lost_round) = (0, 0, 0, 0, None);
    for number in 1..=rounds {
        if number > 1 {
            player.ask(Request::Rematch).await?;
        }
        let room = loop {
            let room = player.next_room().await?;
            if room.snapshot.status == Status::Finished && room.snapshot.round >= number {
                break room.snapshot;
            }
            mover.answer(&mut player, &room).await?;
        };
        forfeited += u32::from(has_forfeited(&room));
        match Outcome::of(&room) {
            Outcome::Won => won += 1,
            Outcome::Drawn => drawn += 1,
            Outcome::Lost => (lost, lost_round) = (lost + 1, room.result),
        }
    }
    // The server ends with this process, so there can be no link to the replay.
    if let Some(result) = lost_round {
        let replay = player.session.ask(&Request::Replay(Replay { result })).await?;
        say(&t!("bot.lost_round"));
        listings::of(&replay.message).iter().flatten().for_each(|line| say(line));
        say("");
    }
    let score = t!("bot.score", count = rounds, won = won, drawn = drawn, lost = lost, forfeited = forfeited);
    say(&score);
    Ok(())
}
