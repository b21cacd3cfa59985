//! Every message as literal JSON: a field that is renamed or dropped fails here.

#![cfg(test)]
#![recursion_limit = "256"]

use parlor_protocol::{Envelope, ErrorCode, Kind, Message, Request, Status};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Unknown fields are dropped on reading, so only JSON that the types know in full comes back unchanged.
fn pin<T: Serialize + DeserializeOwned>(frames: Value) {
    for frame in frames.as_array().unwrap() {
        let read: Envelope<T> =
            serde_json::from_str(&frame.to_string()).unwrap_or_else(|e| panic!("{frame}: {e}"));
        let mut written = serde_json::to_value(read).unwrap();
        // A request spells out what it leaves to the server.
        written.as_object_mut().unwrap().retain(|name, value| !value.is_null() || frame.get(name).is_some());
        assert_eq!(&written, frame);
    }
}

const RESULT: &str = "019b5350-0000-7000-8000-000000000001";

#[test]
fn every_request_is_spelled_as_documented() {
    pin::<Request>(json!([
        {"type":"create","id":1,"name":"Ada","seats":2,"private":true,"turn_seconds":30,
         "game":{"kind":"coins","min_pile":11,"max_pile":20}},
        {"type":"create","game":{"kind":"hangman","max_misses":8,"language":"de"}},
        {"type":"create","game":{"kind":"tricks"}},
        {"type":"join","room":"KQ7M2X","name":"Ada"},
        {"type":"quick","kind":"hangman","name":"Ada"},
        {"type":"resume","room":"KQ7M2X","token":"t","only_if_offline":true},
        {"type":"watch","room":"KQ7M2X"},
        {"type":"move","turn":0,"action":{"kind":"take","count":-1}},
        {"type":"move","turn":1,"action":{"kind":"set_word","word":"Größe"}},
        {"type":"move","turn":2,"action":{"kind":"letter","letter":"e"}},
        {"type":"move","turn":3,"action":{"kind":"word","word":"groesse"}},
        {"type":"move","turn":4,"action":{"kind":"play","card":{"suit":"clubs","rank":4}}},
        {"type":"start"}, {"type":"rematch"}, {"type":"leave"}, {"type":"list"}, {"type":"info"}, {"type":"ping"},
        {"type":"add_bot"}, {"type":"add_bot","level":"easy"}, {"type":"add_bot","level":"hard"},
        {"type":"kick","seat":2},
        {"type":"chat","text":"hello"},
        {"type":"results","kind":"tricks","limit":5,"before":RESULT},
        {"type":"replay","result":RESULT},
        {"type":"leaderboard","kind":"coins"},
        {"type":"auth","password":"p"},
    ]));
}

#[test]
fn every_request_of_groups_and_later_games_is_spelled_as_documented() {
    pin::<Request>(json!([
        {"type":"create","fast":true,"quick":false,"game":{"kind":"coins","most":5,"last_coin":"loses"}},
        {"type":"create","game":{"kind":"hangman","picker":"server","spelling":"natural"}},
        {"type":"create","game":{"kind":"tricks","ranks":12}},
        {"type":"join","room":"KQ7M2X","token":"t"},
        {"type":"quick","kind":"hangman","token":"t","language":"de","avoid":["KQ7M2X"]},
        {"type":"add_bot","level":"medium"},
        {"type":"move","turn":1,"room":"KQ7M2X","action":{"kind":"set_word","word":"niño","clue":"child"}},
        {"type":"forfeit","turn":1,"cause":"illegal_move","room":"KQ7M2X"},
        {"type":"resign"}, {"type":"offer","what":"draw"}, {"type":"answer_offer","accept":true},
        {"type":"info","scenes":true}, {"type":"prove","code":"KQ7M2X","address":"a:1","challenge":"c"},
        {"type":"admit","requests":[7]}, {"type":"turn_away","requests":[7]}, {"type":"go_on"},
        {"type":"get_contests"}, {"type":"delete_contest","contest":1}, {"type":"sign_out_others","token":"t"},
        {"type":"list_groups","key":"k"}, {"type":"lead_group","group":"KQ7M2X","key":"k"},
        {"type":"create_group","title":"7b"},
        {"type":"join_group","group":"KQ7M2X","name":"Ada","token":"t"},
        {"type":"resume_group","group":"KQ7M2X","token":"t","only_if_offline":true},
        {"type":"watch_group","group":"KQ7M2X"}, {"type":"leave_group","undo":true},
        {"type":"add_members","names":["Ada"]}, {"type":"rename_member","member":1,"name":"Bo"},
        {"type":"release_member","member":1}, {"type":"remove_member","member":1},
        {"type":"set_group","title":"7c","locked":true,"paused":false,"chat":true},
        {"type":"set_words","words":[{"word":"dog","clue":"Hund"}],"append":true}, {"type":"get_words"},
        {"type":"start_contest","format":"swiss","game":{"kind":"coins"},"seats":2,"stages":5,"rounds":2,
         "turn_seconds":30,"level":"easy","programs":true},
        {"type":"end_contest","now":true}, {"type":"report","contest":1,"separator":";","language":"de"},
        {"type":"get_meetings"}, {"type":"ask_lead"}, {"type":"pass_lead","code":"W4HB9T"}, {"type":"delete_group"},
    ]));
}

#[test]
fn every_message_of_groups_and_later_games_is_spelled_as_documented() {
    pin::<Message>(json!([
        {"type":"entered","group":"KQ7M2X","token":"t","member":3,"link":"http://192.0.2.7:7275/g/KQ7M2X"},
        {"type":"removed","reason":"kicked","group":"KQ7M2X"},
        {"type":"recent_chat","lines":[{"seat":2,"name":"Ada","text":"hello"}]},
        {"type":"words","words":[{"word":"dog","clue":null}]}, {"type":"lead_code","code":"W4HB9T"},
        {"type":"meetings","contest":1,"meetings":[{"stage":1,"table":2,"members":[3,8],"scores":[1.5,0.5],"result":RESULT}]},
        {"type":"report","contest":1,"absent":[8],"rounds_csv":"","standings_csv":"","rows":[
         {"stage":1,"room":"W4HB9T","round":1,"member":3,"name":"Ada","opponents":[],"score":0.0,"forfeit":true,
          "cause":"left","result":RESULT,"word":"dog","clue":null,"solved":false,"misses":0,"seconds":4,"points":0}]},
        {"type":"group","code":"KQ7M2X","title":"7b","locked":false,"paused":false,"chat":false,"public":false,"closed":false,"outage":[8],"field":[3],
         "waiting":[{"request":7,"name":"Bo","member":8,"mark":"K4","doubt":"online"}],"leader":true,"you":3,
         "word_count":20,"members":[{"id":3,"name":"Ada","bot":false,"claimed":true,"online":true}],
         "contest":{"number":1,"title":"Unit 3","started_at":"2026-01-02T03:04:05Z","format":"swiss","setup":{"kind":"coins"},"status":"break","stage":2,"stages":5,
          "boards":false,"bye":null,"rounds":2,"seats":2,"turn_seconds":30,"level":"easy","programs":false,"ending":false,"next":[[3,9]],
          "next_ms":9000,"tables":[{"room":"W4HB9T","members":[3,8],"finished":true,"played":2,"result":null}],
          "standings":[{"member":3,"rank":1,"score":2.0,"tiebreak":0.5,"played":2,"forfeits":0,"total":null}]},
         "open_contests":[1],"overall":[{"member":3,"rank":2,"score":0.9,"tiebreak":2.5}]},
        {"type":"room","code":"W4HB9T","kind":"coins","status":"finished","round":1,"turn":4,"you":1,"host":0,
         "to_move":null,"waiting_for":[],"spectators":0,"winners":[2],"private":true,"setup":{"kind":"coins"},"game":null,
         "stood_in":true,"legal":[{"kind":"take","count":1}],"places":[2,1],"forfeits":[{"seat":1,"cause":"absent"}],
         "recent":[{"turn":3,"seat":1,"action":null,"stand_in":"timeout"}],"fast":true,"group":"KQ7M2X","rounds":2,
         "next_ms":5000,"paused":true,"offer":{"seat":1,"what":"undo"},"may_offer":["draw"],"resigned":1,"agreed":true,
         "seats":[{"name":"Ada","bot":false,"online":true,"wins":1,"rematch":false,"member":3}]},
    ]));
}

#[test]
fn a_word_of_a_later_version_is_read_as_unknown() {
    let room = json!({"type":"room","code":"KQ7M2X","kind":"chess","status":"adjourned","round":1,"turn":4,"you":1,
        "host":1,"to_move":1,"waiting_for":[1],"spectators":0,"winners":[],"private":false,"setup":{"kind":"chess"},
        "game":{"kind":"chess","board":[]},"legal":[{"kind":"castle"}],
        "seats":[{"name":null,"bot":true,"online":true,"wins":0,"rematch":false,"level":"master"}]});
    let Message::Room(room) = serde_json::from_value(room).unwrap() else { panic!("not a room") };
    assert_eq!(
        (room.kind, room.status, room.game.map(|view| view.kind())),
        (Kind::new("chess"), Status::Unknown, Some(Kind::new("chess")))
    );
}

#[test]
fn every_message_is_spelled_as_documented() {
    pin::<Message>(json!([
        {"type":"ok","id":1}, {"type":"pong"},
        {"type":"seated","id":1,"room":"KQ7M2X","seat":1,"token":"t","link":"http://192.0.2.7:7275/r/KQ7M2X"},
        {"type":"error","code":"bad_options","message":"m","details":{"field":"f","cause":"c","min":1,"max":3,
         "letter":"ä","spelling":"ae","guess":"e","suit":"hearts"}},
        {"type":"chat","seat":2,"name":null,"text":"hello"},
        {"type":"removed","reason":"replaced"}, {"type":"removed","reason":"kicked"},
        {"type":"removed","reason":"expired"},
        {"type":"rooms","rooms":[{"code":"KQ7M2X","kind":"tricks","status":"waiting","seats":3,"taken":2,
         "names":["Ada",null],"taken_seats":[1,3],"bots":[3]}]},
        {"type":"results","results":[{"result":RESULT,"kind":"coins","ended_at":"2026-01-02T03:04:05Z",
         "names":["Ada",null],"winners":[1],"bots":[]}]},
        {"type":"leaderboard","rows":[{"name":"Ada","played":3,"wins":2,"points":710}]},
        {"type":"info","server":RESULT,"version":"0.1.0","revision":2,"public_url":"http://192.0.2.7:7275","password":false,
         "chat":true,"durable":true,"games":[{"kind":"tricks","min_seats":3,"max_seats":4,"default_seats":3,"minutes":2.0}]},
        {"type":"room","code":"KQ7M2X","kind":"coins","status":"finished","round":1,"turn":4,"you":null,"host":1,
         "to_move":null,"waiting_for":[],"spectators":1,"winners":[2],"private":false,"setup":{"kind":"coins"},"game":null,
         "turn_seconds":60,"clock_ms":1500,"stood_in":true,"legal":[],"names":["Ada",null],"result":RESULT,
         "seats":[null,{"name":"Ada","bot":true,"online":true,"wins":1,"rematch":false,"level":"easy","left":true}]},
    ]));
}

#[test]
fn every_view_is_spelled_as_documented() {
    let card = json!({"suit":"diamonds","rank":2});
    pin::<Message>(
        json!([{"type":"replay","kind":"coins","names":["Ada"],"winners":[1],"bots":[],"moves":[],"resigned":2,"agreed":true,"views":[
            {"kind":"coins","pile":8,"max_take":3,"last":{"seat":1,"count":3},"most":3,"last_coin":"wins"},
            {"kind":"hangman","language":"en","setter":1,"pattern":"___e__e","letters":"ex","wrong_words":["grosse"],
             "last":{"seat":2,"guess":"grosse"},"attempts":3,"misses":3,"max_misses":8,
             "word":null,"seconds":null,"points":null,"clue":null,"written":null,"spelling":"ascii","keys":["e","x"]},
            {"kind":"tricks","hand":[card],"playable":[],"hand_sizes":[1,1,0],"penalties":[0,1,0],
             "trick":[{"seat":3,"card":card}],"tricks":[{"cards":[{"seat":1,"card":card}],"taker":2,"penalty":1}]},
        ]}]),
    );
}

#[test]
fn every_error_code_is_spelled_as_documented() {
    let codes = "bad_message bad_options bad_name bad_chat no_such_room room_full bad_token seat_in_use \
        no_such_result already_in_room not_in_room not_seated not_host wrong_status too_few_players chat_off \
        stale_turn not_your_turn wrong_action take_too_few take_too_many bad_word bad_letter letter_spelled_out \
        already_guessed card_not_held must_follow_suit rate_limited server_full unavailable unauthorized \
        needs_approval is_a_group no_such_group no_such_member not_in_group already_in_group not_leader \
        group_locked group_full paused";
    for code in codes.split(' ') {
        assert_eq!(serde_json::from_value::<ErrorCode>(code.into()).unwrap().to_string(), code);
    }
}

#[test]
fn null_is_as_good_as_absent_and_the_unknown_is_ignored() {
    let read = |frame: Value| serde_json::from_value::<Envelope<Request>>(frame).unwrap();
    assert_eq!(
        read(json!({"type":"create","id":null,"name":null,"new":1,"game":{"kind":"coins"}})),
        read(json!({"type":"create","game":{"kind":"coins"}}))
    );
    assert_eq!(
        serde_json::from_str::<Message>(r#"{"type":"fireworks","size":3}"#).unwrap(),
        Message::Unknown
    );
}

#[test]
fn debug_output_has_no_secret() {
    for request in [
        json!({"type":"auth","password":"walnut"}),
        json!({"type":"resume","room":"KQ7M2X","token":"walnut"}),
        json!({"type":"move","turn":0,"action":{"kind":"set_word","word":"walnut"}}),
    ] {
        assert!(!format!("{:?}", serde_json::from_value::<Request>(request).unwrap()).contains("walnut"));
    }
}
