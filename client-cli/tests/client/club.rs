//! A club's contests: real boards, a knock-out and clocks.

use std::fs;

use serde_json::{Value, json};

use crate::computer::Computer;
use crate::groups::code;
use crate::pipe::Piped;
use crate::server::Server;

fn orders(leader: &mut Piped, mut request: Value) {
    request["id"] = 1.into();
    leader.says(request);
    leader.hears("ok");
}

#[test]
fn a_member_finds_their_real_board_and_follows_the_results() {
    let server = Server::start();
    let [teacher, ada] = [(); 2].map(|()| Computer::using(server.address));
    let mut leader = teacher.start("--json");
    leader.says(json!({ "type": "create_group" }));
    let code = leader.hears("entered")["group"].as_str().unwrap().to_owned();
    orders(&mut leader, json!({ "type": "add_members", "names": ["Ada", "Bob", "Cy"] }));
    let mut member = ada.start(&format!("join {code} --name Ada"));
    member.sees("You are Ada.");
    orders(&mut leader, json!({ "type": "start_contest", "format": "swiss", "boards": true, "stages": 2 }));
    member.sees("Board  White");
    leader.says(json!({ "type": "get_contest" }));
    let contest = leader.hears("contest");
    if contest["tables"][0]["members"][0] != 1 {
        orders(
            &mut leader,
            json!({ "type": "swap_members", "a": 1, "b": contest["tables"][0]["members"][0] }),
        );
    }
    member.sees("You have white on board 1 against");
    orders(&mut leader, json!({ "type": "set_result", "stage": 1, "table": 1, "result": "1-0" }));
    member.sees("(1-0).");
    member.says("/cross");
    member.sees("w:1");
    member.sees("“-” is a bye");
    // The input ends in mid-contest, and there is no table to stay for.
    let ending = member.script("/ratings boards\n/watch 1\n").end();
    ending.said(&["-:1", "1.  Ada   1662", "no table to watch"]);
}

#[test]
fn a_knock_out_on_a_clock_shows_its_bracket_and_is_saved_as_trf() {
    let server = Server::start();
    let [teacher, ada, bob] = [(); 3].map(|()| Computer::using(server.address));
    let mut leader = teacher.start("group new");
    let code = code(&mut leader);
    let mut players =
        [(&ada, "Ada"), (&bob, "Bob")].map(|(at, name)| at.start(&format!("join {code} --name {name}")));
    players.iter_mut().for_each(|player| _ = player.sees("You are"));
    teacher.run("group start knockout coins --clock soon", "").failed("such as 10+5");
    teacher.run("group start knockout coins rounds=1 --clock 3:00+2", "").said(&["Done."]);
    assert_eq!(players[0].sees("Bob 3:00").matches("3:00").count(), 2);
    players[1].sees("3:00");
    players[1].says("/resign\ny");
    leader.sees("Final");
    assert!(leader.sees("Ada wins.").contains(" – "));
    teacher.run("group report", "").said(&[".trf"]);
    let mut files = fs::read_dir(teacher.home()).unwrap().map(|file| file.unwrap().path());
    let trf = files.find(|path| path.extension().is_some_and(|it| it == "trf")).unwrap();
    assert_eq!(fs::read_to_string(trf).unwrap().lines().filter(|line| line.starts_with("001")).count(), 2);
}
