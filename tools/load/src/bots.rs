//! Rooms in which hard bots play four in a row against quick players, and one in which an easy bot does.

use std::time::Duration;

use parlor_protocol::request::{AddBot, Create, Move};
use parlor_protocol::{Action, Level, Request, Snapshot};
use rand::seq::IndexedRandom;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::background::{Background, Stop};
use crate::report::{Errors, Report, Times};
use crate::socket::{Failure, Frame, Server, Socket, patiently};

/// With no pause before a player's move, the load would be writing moves and not thinking about them.
const PAUSE: Duration = Duration::from_millis(30);
/// How often a player answers in the bot's column. At random, most rounds would end within its opening book.
const FOLLOWING: f64 = 0.7;

/// For each room its bot's level, how long each of its answers took, and how the room ended.
pub struct Answers(Vec<(Level, Vec<Duration>, Result<(), Failure>)>);

/// Returns when all the rooms are open.
pub async fn gather(server: &Server, hard: u32) -> Result<Background<Answers>, Failure> {
    let server = server.clone();
    Background::start(async move |stop: Stop| {
        let mut rooms = JoinSet::new();
        for level in (0..hard).map(|_| Level::Hard).chain([Level::Easy]) {
            let (mut socket, stop) = (patiently(open(&server, level)).await?, stop.clone());
            rooms.spawn_local(async move {
                let mut times = Vec::new();
                let outcome = stop.until(play(&mut socket, &mut times)).await;
                (level, times, outcome)
            });
        }
        Ok(async { Answers(rooms.join_all().await) })
    })
    .await
}

impl Answers {
    pub fn report(self, report: &mut Report, errors: &mut Errors) {
        let (mut easy, mut hard) = (Times::default(), Times::default());
        for (level, times, outcome) in self.0 {
            errors.note(outcome);
            let all = if level == Level::Easy { &mut easy } else { &mut hard };
            times.into_iter().for_each(|time| all.add(time));
        }
        report.add_times("easy_bot", easy);
        report.add_times("hard_bot", hard);
    }
}

async fn open(server: &Server, level: Level) -> Result<Socket, Failure> {
    let mut socket = server.connect().await?;
    let (mut create, mut add) =
        (Create { game: crate::table::setup("four_in_a_row"), ..Create::default() }, AddBot::default());
    (create.fast, add.level) = (Some(true), Some(level));
    socket.ask(Request::Create(create)).await?;
    socket.send(Request::AddBot(add), None).await.map(|()| socket)
}

/// Times each move until the bot has answered it.
async fn play(socket: &mut Socket, times: &mut Vec<Duration>) -> Result<(), Failure> {
    let (mut answered, mut sent) = (None, None::<Instant>);
    loop {
        let text = socket.next().await?;
        let frame = Frame::parse(&text)?;
        let is_due = frame.status == "finished" || frame.status == "playing" && frame.to_move == frame.you;
        if !is_due || answered.replace((frame.round, frame.turn)) == Some((frame.round, frame.turn)) {
            continue;
        }
        times.extend(sent.take().map(|sent| sent.elapsed()));
        sleep(PAUSE).await;
        let action = choose(serde_json::from_str(&text)?);
        sent = action.is_some().then(Instant::now);
        let request = action
            .map_or(Request::Rematch, |action| Request::Move(Move { turn: frame.turn, action, room: None }));
        socket.send(request, None).await?;
    }
}

/// `None` between rounds.
fn choose(mut room: Snapshot) -> Option<Action> {
    let last = room.recent.pop().and_then(|made| made.action);
    let following = last.filter(|last| room.legal.contains(last) && rand::random_bool(FOLLOWING));
    following.or_else(|| room.legal.choose(&mut rand::rng()).cloned())
}
