//! Entries that wait for a group's leader, and what she does about them.

use crate::computer::Computer;
use crate::groups::code;
use crate::pipe::Piped;
use crate::server::{Server, lasting_address};

fn mark(asker: &mut Piped) -> String {
    asker.sees("Your mark is ").split_once("Your mark is ").unwrap().1[..2].to_owned()
}

#[test]
fn a_member_on_another_device_waits_and_a_namesake_is_asked() {
    let server = Server::start();
    let [teacher, old, new, stranger, namesake] = [(); 5].map(|()| Computer::using(server.address));
    let mut leader = teacher.start("group new");
    let code = code(&mut leader);
    let join = format!("join {code} --name Ada");
    old.run(&join, "").said(&["You are Ada."]);

    let (mut ada, mut other) = (new.start(&join), stranger.start(&join));
    let (right, _) = (mark(&mut ada), mark(&mut other));
    leader.sees("two devices ask");
    teacher.run("group admit", "").failed("needs its mark");
    leader.says(format!("/admit {right}"));
    ada.sees("You are Ada.");
    teacher.run("group reject all", "").said(&["Done."]);
    other.stops().failed("has not let you in");

    let mut window = namesake.open(&format!("join {code} --name Ada"));
    window.sees("Is that you").types("n\r").sees("You are Ada 2.");
    teacher.run("group remove Ada*", "").said(&["Done."]);
    ada.stops().failed("no longer in the group");
}

#[test]
fn in_a_closed_group_people_and_bots_wait_and_ask_again_after_a_restart() {
    let (data, address) = (tempfile::tempdir().unwrap(), lasting_address());
    let start = || {
        Server::with(|config| (config.listen, config.data) = (Some(address), Some(data.path().join("data"))))
    };
    let server = start();
    let [teacher, pupil] = [(); 2].map(|()| Computer::using(address));
    let code = code(&mut teacher.start("group new"));
    drop(server);
    let server = start();
    let mut watcher = pupil.start(&format!("watch {code}"));
    watcher.sees("The group is closed.");
    let mut ada = pupil.start(&format!("join {code} --name Ada"));
    let mut bot = pupil.start(&format!("bot {code} --name Robby -- /bin/cat"));
    let mut script = pupil.start(&format!("--json join {code} --name Cy"));
    let mut asked = || (mark(&mut ada), mark(&mut bot), script.sees("needs_approval"));
    asked();
    drop(server);
    let _server = start();
    asked();

    teacher.open("group").sees("Robby (new)").types("l").sees("3 of 3 online").sees("pairs: 3");
    ada.sees("You are Ada.");
    bot.sees("Robby is in");
    script.hears("entered");
    watcher.sees("Members:");
}

#[test]
fn signing_out_the_others_keeps_this_computer_in_the_lead() {
    let server = Server::start();
    let [teacher, other] = [(); 2].map(|()| Computer::using(server.address));
    let code = code(&mut teacher.start("group new"));
    let mut second = other.start(&format!("watch {code}"));
    second.says("/lead");
    let pass = second.sees("/pass ");
    teacher.run(&format!("group {}", pass.split_once('/').unwrap().1), "").said(&["Done."]);
    second.sees("Start a contest");
    teacher.run("group signout", "").said(&["Done."]);
    second.stops().failed("taken over");
    teacher.run("group public on", "").said(&["Done."]);
    teacher.run("group show", "").said(&["public"]);
    assert_eq!((other.run("group show", "").code, teacher.seat_files().len()), (Some(1), 1));
}
