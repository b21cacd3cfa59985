//! The server is killed at seeded moments under play in many rooms and a contest, and nothing acknowledged is missing.

use std::cell::Cell;
use std::collections::HashSet;
use std::net::SocketAddr;

use futures_util::future::join_all;
use parlor_tests::{Client, coins_contest, gather, table};
use rand::prelude::*;
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::process::{server, start};

const ROOMS: usize = 12;
const MEMBERS: usize = 6;

/// What the players of one room know for certain.
struct Known {
    players: Vec<Client>,
    /// The newest snapshot that anyone was shown, and whose it was.
    newest: (usize, Value),
    results: Vec<Value>,
}

impl Known {
    /// Plays until the server is gone, calling `acknowledged` for each move.
    async fn play(&mut self, acknowledged: &impl Fn()) -> Result<(), u16> {
        loop {
            let room = self.newest.1.clone();
            let Some(seat) = room["to_move"].as_u64().map(|seat| seat as usize - 1) else {
                self.results
                    .extend((self.results.last() != Some(&room["result"])).then(|| room["result"].clone()));
                let seats = room["seats"].as_array().unwrap();
                let undecided = seats.iter().position(|seat| seat["rematch"] == false).unwrap();
                self.ask(undecided, json!({"type": "rematch"})).await?;
                continue;
            };
            while progress(&self.players[seat].room) < progress(&room) {
                self.players[seat].try_receive().await?;
            }
            let action = action(&self.players[seat].room["game"]);
            self.ask(seat, json!({"type": "move", "turn": room["turn"], "action": action})).await?;
            acknowledged();
        }
    }

    async fn ask(&mut self, seat: usize, request: Value) -> Result<(), u16> {
        let reply = self.players[seat].try_ask(request).await?;
        assert_eq!(reply["type"], "ok", "{reply}");
        self.newest = (seat, self.players[seat].room.clone());
        Ok(())
    }

    /// One request was under way at the kill, and may or may not have been stored.
    async fn resume_and_check(&mut self, address: SocketAddr) {
        let (seat, known) = self.newest.clone();
        for player in &mut self.players {
            let resume = player.resume();
            *player = Client::connect(address).await;
            player.ask(resume).await;
        }
        let now = self.players[seat].room.clone();
        let ((round, turn), found) = (progress(&known), progress(&now));
        assert!(
            [(round, turn), (round, turn + 1), (round + 1, turn)].contains(&found),
            "{known} became {now}"
        );
        if found == (round, turn) {
            let score = |room: &Value| json!([room["game"], room["result"], room["seats"][0]["wins"]]);
            assert_eq!(score(&now), score(&known));
        }
        for result in self.results.drain(..) {
            self.players[0].ask(json!({"type": "replay", "result": result})).await;
        }
        self.newest = (seat, now);
    }
}

fn progress(room: &Value) -> (u64, u64) {
    (room["round"].as_u64().unwrap(), room["turn"].as_u64().unwrap())
}

fn action(game: &Value) -> Value {
    match game["kind"].as_str().unwrap() {
        "coins" => json!({"kind": "take", "count": game["max_take"]}),
        "tricks" => json!({"kind": "play", "card": game["playable"][0]}),
        _ if game["pattern"].is_null() => json!({"kind": "set_word", "word": "cabbage"}),
        _ => json!({"kind": "letter", "letter": char::from(b'a' + game["attempts"].as_u64().unwrap() as u8)}),
    }
}

/// A group of programs that plays one league after the other.
struct League {
    leader: Client,
    members: Vec<Client>,
    finished: u32,
    /// Of the contest under way, as the members have been told.
    moves: Cell<u64>,
    kills: u64,
}

impl League {
    async fn play(&mut self, acknowledged: &impl Fn()) -> Result<(), u16> {
        loop {
            let number = self.finished + 1;
            if self.leader.group["contest"]["number"] != number {
                let start = coins_contest("league", json!({"programs": true, "turn_seconds": 600}));
                assert_eq!(self.leader.try_ask(start).await?["type"], "ok");
            }
            let count = || {
                self.moves.set(self.moves.get() + 1);
                acknowledged();
            };
            let outcomes =
                join_all(self.members.iter_mut().map(|member| member.play_contest(number, count))).await;
            outcomes.into_iter().collect::<Result<(), _>>()?;
            self.check(&self.members[0].group["contest"].clone()).await?;
            (self.finished, self.kills) = (number, 0);
            self.moves.set(0);
        }
    }

    /// However often it was killed, a league has each of its rounds once, and no move had to be made twice.
    async fn check(&mut self, contest: &Value) -> Result<(), u16> {
        let report = self.leader.try_ask(json!({"type": "report"})).await?;
        let rows = report["rows"].as_array().unwrap();
        let meetings: HashSet<_> =
            rows.iter().map(|row| json!([row["member"], row["opponents"], row["round"]])).collect();
        let played = 2 * (MEMBERS - 1);
        assert_eq!([rows.len(), meetings.len()], [MEMBERS * played; 2]);
        assert!(
            contest["standings"]
                .as_array()
                .unwrap()
                .iter()
                .all(|row| row["played"] == played && row["forfeits"] == 0)
        );
        // Each table may have stored a move whose reply the kill cut off.
        let (all, known) = (10 * rows.len() as u64 / 2, self.moves.get());
        assert!((known..=known + self.kills * MEMBERS as u64).contains(&all), "{known} of {all} moves");
        Ok(())
    }

    async fn resume(&mut self, address: SocketAddr) {
        self.kills += 1;
        for client in self.members.iter_mut().chain([&mut self.leader]) {
            let resume = client.resume();
            *client = Client::connect(address).await;
            client.ask(resume).await;
        }
    }
}

/// `KILLS=200` makes it a long run.
#[tokio::test]
async fn no_acknowledged_move_is_lost_to_a_kill() {
    let kills: u32 = std::env::var("KILLS").map_or(12, |kills| kills.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(7275);
    let data = tempfile::tempdir().unwrap();
    let (mut child, mut address) = start(&mut server(data.path())).await;
    let mut rooms = Vec::new();
    for kind in ["coins", "hangman", "tricks"].iter().cycle().take(ROOMS) {
        let players = table(address, json!({"game": {"kind": kind}})).await;
        rooms.push(Known { newest: (0, players[0].room.clone()), players, results: Vec::new() });
    }
    let (leader, members) = gather(address, MEMBERS).await;
    let mut league = League { leader, members, finished: 0, moves: Cell::new(0), kills: 0 };
    let (moves, mut killed) = (Cell::new(0), 0);
    while killed < kills || league.finished == 0 {
        killed += 1;
        let (fatal_move, reached) = (moves.get() + rng.random_range(1..100), Notify::new());
        let acknowledged = || {
            if moves.replace(moves.get() + 1) + 1 == fatal_move {
                reached.notify_one();
            }
        };
        let kill = async {
            reached.notified().await;
            child.kill().await.unwrap();
        };
        let _ = tokio::join!(
            kill,
            league.play(&acknowledged),
            join_all(rooms.iter_mut().map(|room| room.play(&acknowledged)))
        );
        (child, address) = start(&mut server(data.path())).await;
        join_all(rooms.iter_mut().map(|room| room.resume_and_check(address))).await;
        league.resume(address).await;
    }
    println!(
        "{killed} kills, {} acknowledged moves in {ROOMS} rooms and {} leagues, none lost",
        moves.get(),
        league.finished
    );
}
