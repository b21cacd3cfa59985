//! Makes the move that the program prints, or else explains why not and forfeits the round.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use parlor_protocol::request::Forfeit;
use parlor_protocol::{ErrorCode, Lapse, Request};

use super::commentary::has_forfeited;
use super::lines;
use super::patience::Patience;
use super::player::Player;
use super::program::{Answer, Program};
use crate::failure::Failure;
use crate::group::{has_own_bot, is_under_way};
use crate::json;
use crate::scene::question::PASS;
use crate::session::Room;
use crate::text::{self, t};

/// Refusals of a move that are no fault of the program's.
const BAD_TIMING: [ErrorCode; 6] = [
    ErrorCode::StaleTurn,
    ErrorCode::NotYourTurn,
    ErrorCode::WrongStatus,
    ErrorCode::Paused,
    ErrorCode::NotInRoom,
    ErrorCode::NotSeated,
];

struct Mistake {
    cause: Lapse,
    /// What tells it from other mistakes of this cause.
    code: Option<ErrorCode>,
    explanation: String,
}

pub struct Mover {
    program: Program,
    simple: bool,
    patience: Patience,
    /// Each is said once, since the same mistake may cost hundreds of rounds.
    explained: HashSet<(Lapse, Option<ErrorCode>)>,
}

impl Mover {
    pub fn new(program: Program, simple: bool, limit: Duration) -> Self {
        Self { program, simple, patience: Patience::new(limit), explained: HashSet::new() }
    }

    /// Does nothing unless the snapshot asks for our move.
    pub async fn answer(&mut self, player: &mut Player, seat: &Room) -> Result<(), Failure> {
        let room = &seat.snapshot;
        if !seat.is_my_turn() || room.paused || has_forfeited(room) {
            return Ok(());
        }
        // A table's first snapshot may come before the news that the server runs this member's own bot there.
        while room.legal.is_empty() && player.session.group().is_some_and(|group| !is_under_way(group)) {
            player.next().await?;
        }
        if player.has_moved_on(room) || player.session.group().is_some_and(has_own_bot) {
            return Ok(());
        }
        let question = if self.simple { lines::simple(room) } else { lines::json(room) };
        let question = question.ok_or_else(|| t!("fail.unknown_game"))?;
        let mut mistake = self.try_move(player, seat, &question).await?;
        let is_illegal = mistake.as_ref().is_some_and(|mistake| mistake.cause == Lapse::IllegalMove);
        if is_illegal && self.program.learn_prompts().await? && !player.has_moved_on(room) {
            mistake = self.try_move(player, seat, &question).await?;
        }
        let Some(mistake) = mistake else { return Ok(()) };
        if self.explained.insert((mistake.cause, mistake.code)) {
            let (position, forfeited) = (t!("bot.position"), t!("bot.forfeited"));
            for line in [mistake.explanation, position, format!("  {question}"), forfeited] {
                json::remark(&line);
            }
        }
        // In a contest for programs, a refused move has already ended the round.
        if !player.has_moved_on(room) {
            // A shared question cannot be forfeited, and the whole group would wait for its answer.
            let pass = seat.round().filter(|_| room.together).and_then(|round| round.named(PASS));
            let (turn, cause, room) = (room.turn, Some(mistake.cause), Some(room.code.clone()));
            let forfeit = Request::Forfeit(Forfeit { turn, cause, room });
            player.ask(pass.map_or(forfeit, |pass| seat.make_move(pass))).await?;
        }
        Ok(())
    }

    async fn try_move(
        &mut self,
        player: &mut Player,
        room: &Room,
        question: &str,
    ) -> Result<Option<Mistake>, Failure> {
        let mistake = |cause, explanation| Ok(Some(Mistake { cause, code: None, explanation }));
        let (starting_for, began) = (self.program.starting_for(), Instant::now());
        let limit = self.patience.wait(starting_for, room.own_time().map(Duration::from_millis));
        let line = match self.program.ask(question, limit).await? {
            Answer::Line(line) => line,
            Answer::Ended(status) => return mistake(Lapse::Crash, t!("bot.ended", status = status)),
            Answer::Late => {
                self.patience.ran_out();
                let seconds = format!("{:.1}", limit.as_secs_f64());
                return mistake(Lapse::Timeout, t!("bot.hung", seconds = seconds));
            }
        };
        self.patience.answered(starting_for, began.elapsed());
        let shown: String = line.chars().take(80).collect();
        let listed = lines::listed(&room.snapshot, &line).filter(|_| !self.simple);
        let Some(action) = listed.or_else(|| lines::action(&room.snapshot, &line)) else {
            // The move may be on its next line, where it would be taken for the next round's.
            self.program.restart()?;
            return mistake(Lapse::IllegalMove, t!("bot.no_move", line = shown));
        };
        let refusal = player.ask(room.make_move(action)).await?;
        Ok(refusal.filter(|refusal| !BAD_TIMING.contains(&refusal.code)).map(|refusal| Mistake {
            cause: Lapse::IllegalMove,
            code: Some(refusal.code),
            explanation: t!("bot.illegal", choice = shown, reason = text::refusal(&refusal)),
        }))
    }
}
