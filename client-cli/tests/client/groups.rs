//! Leading a group and playing in one.

use std::fs;

use serde_json::Value;

use crate::computer::Computer;
use crate::pipe::Piped;
use crate::server::{Server, lasting_address};

pub fn code(leader: &mut Piped) -> String {
    leader.sees("Group ")[6..12].to_owned()
}

#[test]
fn a_lesson_runs_from_the_class_list_through_a_race_to_the_report() {
    let server = Server::start();
    let [mut teacher, ada, bob] = [(); 3].map(|()| Computer::using(server.address));
    fs::write(teacher.home().join("words.csv"), "Füße;feet\n").unwrap();
    let mut leader = teacher.start("group new Class 5b");
    let code = code(&mut leader);
    for command in ["group add Ada, Bob", "group lock"] {
        teacher.run(command, "").said(&["Done."]);
    }
    teacher.run("group words words.csv", "").said(&["1 of 1 word"]);
    teacher.run("group rename Cy = Di", "").failed("No member is called “Cy”");
    teacher.run("group start swiss coins ranks=8", "").failed("not an option of coins");
    ada.run(&format!("join {code}"), "").failed("needs your name");
    ada.run(&format!("join {code} --name Eve"), "").failed("locked");

    let mut pupil = ada.start(&format!("join {code} --name ada"));
    pupil.sees("You are Ada.");
    let mut window = bob.open(&format!("join http://{}/g/{code}", server.address));
    window.sees("Your name in this group").types("Bob\r").sees("You are Bob.");
    leader.says("/start race hangman title=Week 1");
    pupil.sees("Clue: feet");
    pupil.says("fuesse");
    window.sees("Clue: feet").types("x\r").sees("Misses: 1").types("füße\r");
    pupil.sees("Your rank: 1 of 2");
    window.sees("Ada wins.").sees("Your rank: 2 of 2");
    leader.sees("finished");

    leader.says("/report");
    leader.sees("Saved");
    teacher.variables.push(("LC_NUMERIC", "de_CH.UTF-8"));
    teacher.run("group report", "").said(&["rounds-2.csv"]);
    let read = |part: &str| {
        let files = fs::read_dir(teacher.home())
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut files = files
            .filter(|name| name.starts_with("Class-5b-Week-1-20") && name.ends_with(&format!("{part}.csv")));
        fs::read_to_string(teacher.home().join(files.next().unwrap())).unwrap()
    };
    assert!(
        read("rounds").lines().count() == 3
            && read("rounds").contains(",Füße,")
            && read("rounds-2").contains(";Füße;")
    );
    teacher.run("group contests", "").said(&["1", "Race", "Week 1"]);
    teacher.run("group erase 1", "").said(&["Done."]);
    teacher.run("group contests", "").said(&["no contests"]);
    teacher.run("group remove ada", "").said(&["Done."]);
    pupil.stops().failed("no longer in the group");
    teacher.run(&format!("group delete {code}"), "").said(&["Done."]);
    window.sees("no longer in the group");
}

#[test]
fn a_member_comes_back_as_the_same_one_after_quitting_and_after_a_restart() {
    let (data, address) = (tempfile::tempdir().unwrap(), lasting_address());
    let start = || {
        Server::with(|config| (config.listen, config.data) = (Some(address), Some(data.path().join("data"))))
    };
    let server = start();
    let (teacher, ada) = (Computer::using(address), Computer::using(address));
    let code = code(&mut teacher.start("group new"));
    ada.run(&format!("join {code} --name Wrong"), "/undo\n").said(&["out of the group"]);
    ada.run(&format!("join {code} --name Ada"), "").said(&["parlor resume"]);
    ada.run(&format!("--json join {code}"), "").said(&[r#""type":"entered""#]);
    let mut member = ada.start("resume");
    member.sees("You are Ada.");
    drop(server);
    let _server = start();
    member.sees("Connected again.");
    teacher.run("group rename Ada = Adele", "").said(&["Done."]);
    member.sees("You are Adele.");
    let group: Value = serde_json::from_str(&teacher.run("group show --json", "").out).unwrap();
    assert_eq!(group["members"].as_array().unwrap().len(), 1);
}

#[test]
fn a_host_leads_and_plays_a_league_in_the_full_screen() {
    let computer = Computer::alone();
    let mut host = computer.open("host group --listen 127.0.0.1:0 --no-announce");
    let link = host.sees("█▀▀▀▀▀█").until("the link", |screen| {
        screen.split_whitespace().find(|word| word.contains("/g/")).map(str::to_owned)
    });
    let guests_computer = Computer::alone();
    let mut bob = guests_computer.start(&format!("join {link} --name Bob"));
    host.sees("1 of 1 online").types("/play Ada\r").sees("You are Ada.");
    host.types("s")
        .sees("everyone meets everyone")
        .types("1")
        .sees("Which game?")
        .types("1")
        .sees("Round 1/2");
    bob.sees("League, Coins: stage 1 of 1.");
    host.types("\x1b").sees("Table 1:").types("p").sees("has paused").types("\r").sees("Paused");
    bob.sees("has paused");
    host.types("\x1b").sees("Table 1:").types("e2").sees("finished").types("r").sees("Saved");
    host.types("\x03").sees("You are hosting");
}
