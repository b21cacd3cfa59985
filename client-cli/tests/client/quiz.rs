//! The quiz: alone, in a group at both paces, and over a term.

use std::fs;

use crate::computer::Computer;
use crate::groups::code;
use crate::server::Server;

fn with_file(computer: Computer, text: &str) -> Computer {
    fs::write(computer.home().join("words.csv"), text).unwrap();
    computer
}

#[test]
fn alone_each_answer_is_marked_and_the_score_runs_on() {
    let computer = with_file(Computer::alone(), "necessary;notwendig\n");
    let ending = computer.run("local quiz --words words.csv", "Necessary\n\n\nneccessary\n\n?\n\n /x\n");
    ending.said(&["Question 1", "notwendig", "Right!", "Score: 1 of 1", "Almost!", "Answer: nec[c]essary"]);
    ending.said(&["Solution: necessary", "1.5 of 2", "Here is the solution.", "1.5 of 3", "Answer: /x"]);
    assert!(!ending.out.contains("lose"), "{ending:?}");
    computer
        .run("local quiz --words words.csv --ask clue --exact --lang de", "Notwendig\n")
        .said(&["Noch nicht."]);
    computer
        .open("local quiz --words words.csv")
        .sees("notwendig")
        .types("necessary\r")
        .sees("Score: 1 of 1");
}

#[test]
fn a_file_without_clues_is_refused() {
    let computer = with_file(Computer::alone(), "garden\nwindow\n");
    computer.run("local quiz --words words.csv", "").failed("needs a clue for each word");
}

#[test]
fn a_class_takes_a_quiz_together_and_then_has_progress_and_practice() {
    let server = Server::start();
    let [teacher, ada, bob] = [(); 3].map(|()| Computer::using(server.address));
    let teacher = with_file(teacher, "large;riesig\n");
    let mut leader = teacher.start("group new");
    let code = code(&mut leader);
    teacher.run("group words words.csv list=Unit 1", "").said(&["1 of 1 word"]);
    let teacher = with_file(teacher, "garden;Garten\n");
    teacher.run("group words words.csv list=Unit 2", "").said(&["1 of 1 word"]);
    teacher.run("group open unit 2", "").said(&["Done."]);
    teacher.run("group lists", "").said(&["Unit 2", "open for practice", "Unit 1"]);
    teacher.run("group start race list=Unit 3", "").failed("No list is called “Unit 3”");
    let mut pupil = ada.start(&format!("join {code} --name Ada"));
    pupil.sees("You are Ada.");
    let mut window = bob.open(&format!("join {code} --name Bob"));
    window.sees("You are Bob.");

    // The snapshot that says so has the lists too.
    leader.sees("Bob has joined.");
    leader.says("/start race list=unit 1 pace=together exact=false title=Week 1");
    leader.sees("riesig");
    pupil.sees("Your answer");
    pupil.says("huge");
    pupil.sees("Your answer is in.");
    leader.sees("Answered: 1 of 2");
    window.sees("riesig");
    leader.says("/next");
    leader.sees("Solution: large");
    pupil.sees("Not yet.");
    window.sees("Here is the solution.");
    teacher.run("group answers", "").said(&["1x", "large = huge"]);
    teacher.run("group accept large = huge", "").said(&["Done."]);
    teacher.run("group progress", "").said(&["Ada", "100%", "Bob", "0%", "1/2", "large (riesig)"]);
    let saved = teacher.run("group progress csv", "").out;
    let file = saved.trim().trim_start_matches("Saved ").trim_end_matches('.');
    assert!(fs::read_to_string(file).unwrap().contains("Ada,100"));

    pupil.says("/progress");
    pupil.sees("large (riesig)");
    pupil.says("/practise");
    pupil.sees("Garten");
    pupil.says("garden");
    pupil.sees("Score: 1 of 1");
    pupil.says("/leave");
    pupil.sees("still in the group");
    leader.says("/start race");
    pupil.sees("Question 1/1");
    pupil.says("?");
    pupil.sees("Solution: garden");
}

#[test]
fn a_program_answers_a_shared_question_and_passes_when_it_fails() {
    let server = Server::start();
    let teacher = with_file(Computer::using(server.address), "large;riesig\n");
    let mut leader = teacher.start("group new");
    let code = code(&mut leader);
    teacher.run("group words words.csv", "").said(&["1 of 1 word"]);
    let programs = [("Good", r#"read line; echo '{"text":"large"}'"#), ("Bad", "read line; exit 3")];
    let _bots = programs.map(|(name, script)| {
        fs::write(teacher.home().join(name), script).unwrap();
        let mut bot = teacher.start(&format!("bot {code} --name {name} -- /bin/sh {name}"));
        bot.sees("is in");
        bot
    });
    leader.says("/start race pace=together");
    leader.sees("1 right, 0 almost, 1 wrong");
}
