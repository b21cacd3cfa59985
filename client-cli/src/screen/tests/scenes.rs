//! Every screen, in a state worth looking at.

use crossterm::event::KeyCode;
use parlor_protocol::Kind;
use parlor_protocol::request::Secret;
use serde_json::{Value, json};
use uuid::Uuid;

use super::{Event, NOON, Player, Question, Venue};
use crate::address::Address;
use crate::net::SavedSeat;
use crate::net::discovery::Found;
use crate::text::{Texts, t};

pub const SHARED: Venue = Venue::Local { shared: true };

pub fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn seat(name: &str, wins: u8) -> Value {
    json!({ "name": name, "bot": false, "online": true, "wins": wins, "rematch": false })
}

fn room(kind: &str, seats: Value, game: Value) -> Value {
    json!({
        "type": "room", "code": "KQ7M2X", "kind": kind, "status": "playing", "round": 2, "turn": 7, "you": 1, "host": 1,
        "to_move": 1, "spectators": 0, "winners": [], "private": false, "setup": { "kind": kind }, "seats": seats, "game": game,
    })
}

/// Adds what a server works out from the rest of a snapshot: who is waited for, their moves, and the last one.
pub fn completed(room: Value) -> Value {
    if room["type"] != "room" {
        return room;
    }
    let game = &room["game"];
    let each = |kind: &str, field: &str, values: Vec<Value>| -> Vec<Value> {
        values.into_iter().map(|value| json!({ "kind": kind, field: value })).collect()
    };
    let list = |field: &str| game[field].as_array().cloned().unwrap_or_default();
    let legal =
        match game["kind"].as_str().filter(|_| room["to_move"] == room["you"] && !room["you"].is_null()) {
            Some("coins") => {
                each("take", "count", (1..=game["max_take"].as_u64().unwrap()).map(Value::from).collect())
            }
            Some("tricks") => each("play", "card", list("playable")),
            Some("four_in_a_row") => each("drop", "column", (1..=7).map(Value::from).collect()),
            Some("hangman") if game["pattern"].is_string() => {
                let is_new = |key: &Value| !game["letters"].as_str().unwrap().contains(key.as_str().unwrap());
                each("letter", "letter", list("keys").into_iter().filter(is_new).collect())
            }
            _ => Vec::new(),
        };
    let legal = game.get("moves").and_then(Value::as_array).cloned().unwrap_or(legal);
    let waiting_for = Vec::from_iter(room["to_move"].as_u64());
    let last = &game["last"];
    let action = match game["kind"].as_str() {
        Some("coins") => Some(json!({ "kind": "take", "count": last["count"] })),
        Some("four_in_a_row") => Some(json!({ "kind": "drop", "column": last["column"] })),
        _ => None,
    };
    let (turn, stand_in) =
        (room["turn"].as_i64().unwrap_or(0) - 1, (room["stood_in"] == true).then_some("absent"));
    let recent = action
        .map(|action| json!({ "turn": turn, "seat": last["seat"], "action": action, "stand_in": stand_in }));
    with(json!({ "recent": Vec::from_iter(recent), "waiting_for": waiting_for, "legal": legal }), room)
}

pub fn card(name: &str) -> Value {
    let suit = ["clubs", "hearts", "diamonds"].into_iter().find(|suit| suit[..1] == name[..1]);
    json!({ "suit": suit, "rank": name[1..].parse::<i32>().unwrap() })
}

fn plays(first: usize, names: &[&str]) -> Value {
    names
        .iter()
        .enumerate()
        .map(|(n, name)| json!({ "seat": (first + n - 1) % 4 + 1, "card": card(name) }))
        .collect()
}

pub fn coins(pile: u8) -> Value {
    let game = json!({ "kind": "coins", "pile": pile, "max_take": pile.min(3), "most": 3, "last_coin": "wins", "last": { "seat": 2, "count": 2 } });
    room("coins", json!([seat("Ada", 1), seat("Bob", 0)]), game)
}

pub fn hangman(changes: Value) -> Value {
    let game = json!({
        "kind": "hangman", "language": "de", "setter": 2, "pattern": "___e__e", "letters": "ex", "wrong_words": ["grosse"],
        "last": { "seat": 1, "guess": "grosse" }, "attempts": 3, "misses": 3, "max_misses": 8,
        "spelling": "ascii", "keys": Vec::from_iter('a'..='z'),
    });
    room("hangman", json!([seat("Ada", 1), seat("Bob", 0)]), with(game, changes))
}

pub fn setting() -> Value {
    hangman(
        json!({ "setter": 1, "pattern": null, "letters": "", "wrong_words": [], "last": null, "attempts": 0, "misses": 0 }),
    )
}

pub fn tricks(changes: Value) -> Value {
    let game = json!({
        "kind": "tricks", "hand": [card("c2"), card("h4")], "playable": [card("h4")], "hand_sizes": [2, 2, 1, 1],
        "penalties": [0, 0, 1, 0], "trick": plays(3, &["h1", "c3"]),
        "tricks": [{ "cards": plays(1, &["d1", "c4", "d4", "d2"]), "taker": 3, "penalty": 1 }],
    });
    let away = with(seat("山田太郎山田太郎山田太郎", 0), json!({ "online": false }));
    let bot = with(seat("", 0), json!({ "name": null, "bot": true, "level": "hard" }));
    room("tricks", json!([seat("Ada", 1), seat("Bob", 0), away, bot]), with(game, changes))
}

pub fn natural(pattern: &str, changes: Value) -> Value {
    let keys = if pattern.contains('о') {
        "абвгґдђеєжзиійјклљмнњопрстћуфхцчџшщъыьэюя"
    } else {
        "abcdefghijklmnopqrstuvwxyz"
    };
    let keys: Vec<String> = keys.chars().map(String::from).collect();
    hangman(with(
        json!({ "spelling": "natural", "pattern": pattern, "keys": keys, "wrong_words": [] }),
        changes,
    ))
}

pub fn long_hand() -> Value {
    let hand = ["c1", "c5", "c9", "c10", "c12", "h2", "h7", "h11", "d3", "d4", "d10", "d12"].map(card);
    let seats = json!([seat("Mama", 0), seat("Lütte", 0), seat("Cy", 0)]);
    let game =
        json!({ "hand": hand, "playable": hand[5..], "penalties": [0, 10, 2], "trick": [], "tricks": [] });
    with(tricks(game), json!({ "seats": seats }))
}

fn four_in_a_row(changes: Value) -> Value {
    let columns = json!([[1], [2, 1], [2, 2, 1], [1, 2, 2], [], [1], []]);
    let game = json!({ "kind": "four_in_a_row", "columns": columns, "last": { "seat": 2, "column": 4 }, "line": [] });
    room("four_in_a_row", json!([seat("Ada", 1), seat("Bob", 0)]), with(game, changes))
}

fn four_in_a_row_won() -> Value {
    let columns = json!([[1], [2, 1], [2, 2, 1], [1, 2, 2, 1], [], [1], []]);
    let line: Value = (1..=4).map(|step| json!({ "column": step, "row": step })).collect();
    let room = four_in_a_row(json!({ "columns": columns, "last": { "seat": 1, "column": 4 }, "line": line }));
    finished(room, json!([1]))
}

/// The board of `scene/tests.rs`, under the name of a game that this client has.
pub fn board(rows: &str, moves: Value) -> Value {
    let game = json!({ "kind": "coins", "max_take": 0, "board": rows, "last": { "seat": 2 }, "marked": "e5", "moves": moves });
    room("coins", json!([seat("Ada", 1), seat("Bob", 0)]), game)
}

pub fn stones() -> Value {
    let moves = ["d3", "c4", "f5", "e6"].map(|square| json!({ "to": square }));
    board("........ ........ ........ ...ox... ...xo... ........ ........ ........", json!(moves))
}

pub fn pieces() -> Value {
    let moves = [("b7", "b6"), ("b7", "b5"), ("g8", "f6"), ("g8", "h6")]
        .map(|(from, to)| json!({ "from": from, "to": to }));
    board("........ ........ ........ ........ ....k... ........ .P...... ......N.", json!(moves))
}

pub fn waiting() -> Value {
    let changes =
        json!({ "status": "waiting", "round": 0, "to_move": null, "turn_seconds": 30, "private": true });
    with(room("tricks", json!([seat("Ada", 0), seat("Bob", 0), null]), Value::Null), changes)
}

pub fn finished(room: Value, winners: Value) -> Value {
    with(room, json!({ "status": "finished", "to_move": null, "turn": 8, "winners": winners }))
}

pub fn found(name: &str, number: u8, password: bool) -> Found {
    let address = Address::parse(&format!("192.0.2.{}", number + 6)).unwrap();
    Found {
        name: name.into(),
        address,
        id: Uuid::from_u128(number.into()),
        version: "0.1.0".into(),
        password,
    }
}

pub fn home(texts: Texts) -> Player {
    let rooms = json!([
        { "code": "BCDFGH", "kind": "tricks", "status": "waiting", "seats": 4, "taken": 2, "names": ["Bob", null], "taken_seats": [1, 3], "bots": [3] },
        { "code": "JKMNPQ", "kind": "coins", "status": "playing", "seats": 2, "taken": 2, "names": ["Cy", null], "taken_seats": [1, 2], "bots": [] },
    ]);
    let mut player = Player::online(texts).hears(json!({ "type": "rooms", "rooms": rooms }));
    player.app.home.servers = vec![found("attic", 1, false), found("classroom", 2, true)];
    player.app.home.seats = vec![SavedSeat {
        address: player.place.target.address.clone(),
        server: player.place.info.server,
        named: false,
        room: "RSTVWX".into(),
        token: Some(Secret("token".into())),
        kind: Kind::new("hangman"),
        name: Some("Ada".into()),
        group: None,
    }];
    player
}

pub fn past_rounds(texts: Texts) -> Player {
    let round = |id, kind, ended_at| json!({ "result": Uuid::from_u128(id), "kind": kind, "ended_at": ended_at, "names": ["Ada", null], "winners": [1], "bots": [2] });
    let results = [round(1, "coins", "2026-01-01T11:55:00Z"), round(2, "hangman", "2025-12-30T09:00:00Z")];
    Player::online(texts).types("p").gets_reply(json!({ "type": "results", "results": results }))
}

pub fn replay(texts: Texts) -> Player {
    let views = [11, 9, 7, 0].map(|pile| coins(pile)["game"].clone());
    let moves = [(0, 2, 2), (1, 1, 2), (2, 2, 3)]
        .map(|(turn, seat, count)| json!({ "turn": turn, "seat": seat, "action": { "kind": "take", "count": count } }));
    let round = json!({ "type": "replay", "kind": "coins", "names": ["Ada", null], "winners": [2], "bots": [2], "views": views, "moves": moves });
    past_rounds(texts).types("\n").gets_reply(round)
}

/// Numbers and lists that no honest server would send.
fn absurd(texts: Texts) -> Vec<(&'static str, Player)> {
    let long = "\x1b[2J山".repeat(100);
    let crowd = json!({ "seats": vec![seat(&long, 255); 300], "you": 0, "to_move": 0, "host": 255, "clock_ms": u64::MAX, "code": long });
    let cards = vec![json!({ "suit": "clubs", "rank": i32::MIN }); 300];
    let guesses = json!({ "pattern": long, "word": long, "letters": long, "misses": 255, "max_misses": 0, "wrong_words": [long] });
    let at = |room| Player::seated(texts, Venue::Server, room);
    vec![
        (
            "crowd",
            at(with(coins(255), crowd.clone()))
                .hears(json!({ "type": "chat", "seat": 0, "name": long, "text": long })),
        ),
        ("crowded waiting room", at(with(waiting(), crowd))),
        ("nobody", at(with(tricks(json!({ "penalties": [] })), json!({ "seats": [] })))),
        ("many cards", at(tricks(json!({ "hand": cards, "playable": cards, "penalties": vec![255; 300] })))),
        (
            "many stones",
            at(four_in_a_row(json!({ "columns": [vec![0; 300]], "last": { "seat": 0, "column": 0 } }))),
        ),
        ("long word", at(hangman(guesses))),
    ]
}

pub fn all_and_absurd(texts: Texts) -> Vec<(&'static str, Player)> {
    all(texts).into_iter().chain(absurd(texts)).collect()
}

pub fn all(texts: Texts) -> Vec<(&'static str, Player)> {
    let at = |room| Player::seated(texts, Venue::Server, room);
    let chat = json!({ "type": "chat", "seat": 2, "name": "Bob", "text": "Good luck to you all, you will need it!" });
    let lost = json!({ "misses": 8, "letters": "exabcdf", "attempts": 8, "word": "groesse", "written": "groesse", "seconds": 30, "points": 0, "last": { "seat": 1, "guess": "f" } });
    let rows = json!([{ "name": "Ada", "played": 12, "wins": 9, "points": 0 }, { "name": "山田", "played": 7, "wins": 3, "points": 0 }]);
    let mut alone = Player::offline(texts);
    alone.app.home.searching_since = Some(NOON - 5000);
    let servers = ["attic (192.0.2.7:7275)", "classroom (192.0.2.8:7275)"];
    let mut all = vec![
        ("home", home(texts)),
        ("home_without_a_server", alone),
        ("name", home(texts).types("e")),
        ("join", home(texts).types("jkq7\n")),
        (
            "password",
            home(texts)
                .gets_asked(Question::Secret(t!("ask.password", server = "192.0.2.8:7275")))
                .types("sesame"),
        ),
        (
            "which_server",
            Player::offline(texts)
                .gets_asked(Question::OneOf(t!("found.several"), servers.map(String::from).into())),
        ),
        ("quick_match", home(texts).types("m")),
        ("rules", home(texts).types("?").presses(KeyCode::Right)),
        ("new_game", home(texts).types("n")),
        ("bots", home(texts).types("b").presses(KeyCode::Right).presses(KeyCode::Right)),
        ("host", home(texts).types("h").presses(KeyCode::Right)),
        ("local", home(texts).types("k").presses(KeyCode::Right).types("\n\nBo")),
        ("waiting_room", at(waiting()).hears(chat.clone())),
        ("waiting_room_hosted", Player::seated(texts, Venue::Hosted, waiting())),
        ("kick", at(waiting()).presses(KeyCode::Delete)),
        (
            "coins",
            at(coins(19))
                .hears(with(coins(17), json!({ "turn": 8, "clock_ms": 42_000, "stood_in": true })))
                .presses(KeyCode::Right),
        ),
        ("coins_lost", at(coins(2)).hears(finished(coins(0), json!([2])))),
        ("coins_watched", at(with(coins(30), json!({ "you": null, "spectators": 3 })))),
        ("hangman_setting", at(setting()).types("Größe")),
        ("hangman", at(hangman(json!({}))).types("gr")),
        ("hangman_lost", at(hangman(json!({}))).hears(finished(hangman(lost), json!([2])))),
        (
            "hangman_natural",
            at(natural("_'é___e ___ 2", json!({ "clue": "where you learn", "letters": "ex" }))),
        ),
        (
            "hangman_cyrillic_flower",
            Player::seated(
                Texts { gentle: true, ..texts },
                Venue::Server,
                natural("_о____", json!({ "letters": "оя" })),
            ),
        ),
        ("tricks_long_hand", at(long_hand())),
        ("tricks", at(tricks(json!({}))).hears(chat).types("\tThanks")),
        ("tricks_taken", at(with(tricks(json!({ "trick": [], "playable": [] })), json!({ "to_move": 3 })))),
        ("tricks_curtain", Player::seated(texts, SHARED, tricks(json!({})))),
        ("four_in_a_row", at(four_in_a_row(json!({})))),
        ("four_in_a_row_won", at(four_in_a_row(json!({}))).hears(four_in_a_row_won())),
        ("flat_grid", at(stones())),
        ("two_steps", at(pieces())),
        ("offers", at(with(coins(11), json!({ "may_offer": ["draw", "undo"] }))).types("\x0f")),
        ("offered", at(coins(11)).hears(with(coins(11), json!({ "offer": { "seat": 2, "what": "draw" } })))),
        ("reconnecting", at(coins(11)).event(Event::Lost)),
        ("leave", at(tricks(json!({}))).types("\x1b")),
        ("stop_hosting", Player::seated(texts, Venue::Hosted, coins(11)).types("\x03")),
        (
            "leaderboard",
            Player::online(texts).types("l").gets_reply(json!({ "type": "leaderboard", "rows": rows })),
        ),
        ("past_rounds", past_rounds(texts)),
        ("replay", replay(texts).presses(KeyCode::Right)),
    ];
    all.extend(super::quiz::scenes(texts));
    all
}
