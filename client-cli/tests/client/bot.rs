//! `parlor bot --practise`, with shell scripts for programs. `examples/tests` plays it in rooms and contests.

use std::fs;

use crate::computer::Computer;
use crate::pipe::Ending;

/// The script may keep files in `$HERE`.
fn practise(options: &str, script: &str) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot");
    fs::write(&file, format!("HERE=${{0%/*}}\n{script}")).unwrap();
    Computer::alone().run(&format!("bot --practise {options} -- /bin/sh {}", file.display()), "")
}

const PERFECT: &str = "echo $((pile % 4 ? pile % 4 : 1))";
const FOUR_ROUNDS: &str = "coins --simple --level hard --pile 21 --rounds 4";

#[test]
fn a_program_reads_a_line_for_each_turn_and_its_standard_error_is_shown() {
    let ending =
        practise(FOUR_ROUNDS, &format!("while read pile rest; do echo $pile $rest >&2; {PERFECT}; done"));
    ending.said(&[
        "The last round that it lost:",
        "Your program takes 1 coin.",
        "Won 2 of 4",
        "Forfeits: 0.",
    ]);
    assert!(ending.error.starts_with("21 3 wins\n"), "{ending:?}");
}

#[test]
fn a_program_may_make_one_move_and_end() {
    practise(FOUR_ROUNDS, &format!("read pile rest; {PERFECT}")).said(&["Won 2 of 4", "Forfeits: 0."]);
}

#[test]
fn a_program_that_fails_once_loses_one_round_and_is_started_again() {
    for (failure, explanation) in [
        ("exit 3", "ended without printing a move (exit status: 3)"),
        ("exit 0", "ended without printing a move"),
        ("while :; do :; done", "printed no move within"),
        ("printf 'thinking\\n3\\n'", "printed “thinking”, which is no move"),
        ("while :; do printf xxxxxxxx; done", "which is no move"),
        ("echo 9", "The move 9 is not allowed. You may take at most 3."),
    ] {
        let script = format!(
            "[ -e $HERE/failed ] || {{ read line; : >$HERE/failed; {failure}; }}
             while read pile rest; do {PERFECT}; done"
        );
        let ending = practise(&format!("{FOUR_ROUNDS} --seconds 3"), &script);
        ending.said(&["Won 1 of 4", "Forfeits: 1."]);
        assert!(ending.error.contains(explanation) && ending.error.contains("\n  21 3 wins\n"), "{ending:?}");
    }
}

/// The test waits for standard error to close, which a surviving child would hold open.
#[test]
fn what_a_hung_program_has_started_is_ended_with_it() {
    practise("coins --rounds 1 --seconds 1", "/bin/sleep 600 & wait").said(&["Forfeits: 1."]);
}

#[test]
fn a_command_or_option_that_does_not_fit_is_named() {
    let fails = |arguments, text| Computer::alone().run(arguments, "").failed(text);
    fails("bot --practise coins -- no-such-program", "“no-such-program” cannot be started");
    fails("bot --practise coins --ranks 8 -- /bin/sh", "--ranks is not an option of coins");
    fails("bot KQ7M2X --most 4 -- /bin/sh", "--most works only with --practise");
}

#[test]
fn a_prompt_is_no_move() {
    for prompt in ["printf 'Pile? '", "printf pile", "echo 'Your pile:'", "printf 'Turn %s> ' $((n += 1))"] {
        let script = format!("echo Welcome; while {prompt}; read pile rest; do {PERFECT}; done");
        practise(FOUR_ROUNDS, &script).said(&["Won 2 of 4", "Forfeits: 0."]);
    }
    let once = format!("printf 'Pile? '; read pile rest; {PERFECT}");
    practise(FOUR_ROUNDS, &once).said(&["Won 2 of 4", "Forfeits: 0."]);
}
