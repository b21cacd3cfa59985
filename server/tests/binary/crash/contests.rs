//! Groups that play one contest after the other while the server is killed, and notice any move that is lost.

use std::cell::RefCell;
use std::collections::HashSet;
use std::net::SocketAddr;

use futures_util::future::join_all;
use parlor_tests::{Client, coins_contest, gather};
use serde_json::{Value, json};

use crate::scripts::{choose, game, save};

const MEMBERS: usize = 4;
const QUESTIONS: usize = 5;
const MATE: [&str; 7] = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"];
/// Each is to repeat a die. One that changed between question and answer would end the round early.
const DICE: &str = "import random\nfor player in players * 2:\n    die = random.randrange(6)\n    \
    assert ask(player, str(die), range(6)) == die\nwin(1)";

pub struct Series {
    start: Value,
    rounds_of_each: usize,
    moves_of_all: usize,
    leader: Client,
    members: Vec<Client>,
    pub finished: u32,
    /// The table and turn of each acknowledged move in the contest under way.
    made: RefCell<HashSet<String>>,
    kills: usize,
}

impl Series {
    /// Leagues of coins, chess and a script, and a quiz.
    pub async fn all(address: SocketAddr) -> Vec<Self> {
        let script = game(&Client::connect(address).await.ask(save(DICE, [2, 2])).await);
        let coins = coins_contest("league", json!({}))["game"].take();
        let mut all = Vec::new();
        for (game, moves) in [(coins, 10), (json!({"kind": "chess"}), MATE.len()), (script, 4)] {
            let (start, rounds) =
                (json!({"format": "league", "game": game, "programs": true}), 2 * (MEMBERS - 1));
            all.push(Self::new(address, start, rounds, moves * rounds * MEMBERS / 2).await);
        }
        let start = json!({"format": "race", "game": {"kind": "quiz"}});
        let mut quiz = Self::new(address, start, QUESTIONS, QUESTIONS * MEMBERS).await;
        let words: Value =
            (0..QUESTIONS).map(|n| json!({"word": format!("w{n}"), "clue": n.to_string()})).collect();
        quiz.leader.ask(json!({"type": "set_words", "words": words})).await;
        all.push(quiz);
        all
    }

    async fn new(address: SocketAddr, mut start: Value, rounds_of_each: usize, moves_of_all: usize) -> Self {
        (start["type"], start["turn_seconds"]) = (json!("start_contest"), json!(600));
        let (leader, members) = gather(address, MEMBERS).await;
        let (finished, made, kills) = Default::default();
        Self { start, rounds_of_each, moves_of_all, leader, members, finished, made, kills }
    }

    pub fn kind(&self) -> &str {
        self.start["game"]["kind"].as_str().unwrap()
    }

    /// Plays until the server is gone, calling `acknowledged` for each move.
    pub async fn play(&mut self, acknowledged: impl Fn()) -> Result<(), u16> {
        loop {
            let number = self.finished + 1;
            if self.leader.group["contest"]["number"] != number {
                let reply = self.leader.try_ask(self.start.clone()).await?;
                assert_eq!(reply["type"], "ok", "{reply}");
            }
            let playing = self.members.iter_mut().map(|member| {
                member.play_contest_with(number, request, |made| {
                    let which = format!("{} {}", made["room"], made["turn"]);
                    assert!(self.made.borrow_mut().insert(which), "this had to be made again: {made}");
                    acknowledged();
                })
            });
            join_all(playing).await.into_iter().collect::<Result<(), _>>()?;
            self.check().await?;
            (self.finished, self.kills) = (number, 0);
            self.made.take();
            // A group keeps only so many, which a long run would exceed.
            self.leader.try_ask(json!({"type": "delete_contest", "contest": number - 1})).await?;
        }
    }

    /// However often it was killed, a contest has each of its rounds once, played to the end.
    async fn check(&mut self) -> Result<(), u16> {
        let report = self.leader.try_ask(json!({"type": "report", "contest": self.finished + 1})).await?;
        let rows = report["rows"].as_array().unwrap();
        let meetings: HashSet<_> =
            rows.iter().map(|row| json!([row["member"], row["opponents"], row["round"]])).collect();
        assert_eq!([rows.len(), meetings.len()], [MEMBERS * self.rounds_of_each; 2], "{report}");
        let contest = &self.members[0].group["contest"];
        for row in contest["standings"].as_array().unwrap() {
            assert!(row["played"] == self.rounds_of_each && row["forfeits"] == 0, "{contest}");
            assert!(self.kind() != "quiz" || row["score"] == QUESTIONS as f64, "{contest}");
        }
        // Each member may have had a move stored whose reply the kill cut off.
        let (all, known) = (self.moves_of_all, self.made.borrow().len());
        assert!((known..=known + self.kills * MEMBERS).contains(&all), "{known} of {all} moves");
        Ok(())
    }

    pub async fn resume(&mut self, address: SocketAddr) {
        self.kills += 1;
        for client in self.members.iter_mut().chain([&mut self.leader]) {
            client.come_back(address).await;
        }
    }
}

/// What a member who has this snapshot does next, if anything.
fn request(room: &Value) -> Option<Value> {
    let game = &room["game"];
    if room["status"] == "finished" {
        let goes_on = game["kind"] == "quiz" && room["round"] != QUESTIONS;
        return goes_on.then(|| json!({"type": "rematch"}));
    }
    room["waiting_for"].as_array()?.iter().find(|&seat| *seat == room["you"])?;
    let action = match game["kind"].as_str()? {
        "chess" => json!({"kind": "move", "uci": MATE[game["san"].as_array()?.len()]}),
        "script" => choose(game["question"]["prompt"].as_str()?.parse().ok()?),
        "quiz" => json!({"kind": "answer", "text": format!("w{}", game["prompt"].as_str()?)}),
        _ => room["legal"][0].clone(),
    };
    Some(json!({"type": "move", "room": room["code"], "turn": room["turn"], "action": action}))
}
