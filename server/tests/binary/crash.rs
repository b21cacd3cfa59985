//! The server is killed at seeded moments under play in many rooms and contests, and nothing acknowledged is missing.

mod contests;

use std::cell::Cell;
use std::net::SocketAddr;

use futures_util::future::join_all;
use parlor_tests::{Client, table};
use rand::prelude::*;
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::process::{server, start};
use contests::Series;

const ROOMS: usize = 12;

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
            player.come_back(address).await;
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
    let mut groups = Series::all(address).await;
    let (moves, mut killed) = (Cell::new(0), 0);
    while killed < kills || groups.iter().any(|group| group.finished == 0) {
        killed += 1;
        // The groups and the rooms take turns to set the moment, so that the slowest of them gets on too.
        let (of_rooms, watched) = (groups.len(), killed as usize % (groups.len() + 1));
        let (left, reached) =
            (Cell::new(rng.random_range(1..if watched == of_rooms { 100 } else { 12 })), Notify::new());
        let acknowledged = |source| {
            moves.set(moves.get() + 1);
            if source == watched && left.replace(left.get() - 1) == 1 {
                reached.notify_one();
            }
        };
        let kill = async {
            reached.notified().await;
            child.kill().await.unwrap();
        };
        let in_a_room = || acknowledged(of_rooms);
        let _ = tokio::join!(
            kill,
            join_all(groups.iter_mut().enumerate().map(|(at, group)| group.play(move || acknowledged(at)))),
            join_all(rooms.iter_mut().map(|room| room.play(&in_a_room)))
        );
        (child, address) = start(&mut server(data.path())).await;
        join_all(rooms.iter_mut().map(|room| room.resume_and_check(address))).await;
        join_all(groups.iter_mut().map(|group| group.resume(address))).await;
    }
    let contests: Vec<_> = groups.iter().map(|group| (group.kind(), group.finished)).collect();
    println!("{killed} kills, {} acknowledged moves, none lost; contests: {contests:?}", moves.get());
}
