//! Each limit ends a script, whatever it catches.

use serde_json::json;

use crate::{Worker, failure, run, says, text};

#[test]
fn an_endless_loop_is_stopped_at_its_line() {
    let failure = failure("try:\n while True:\n  for i in range(99): pass\nexcept: win(1)");
    assert_eq!((&failure["cause"], &failure["line"]), (&json!("time"), &json!(2)));
}

#[test]
fn one_endless_operation_is_stopped() {
    assert_eq!(failure("sum(range(10**15))")["cause"], "time");
}

#[test]
fn memory_is_limited() {
    for greedy in [
        "'x' * 10**10",
        "9**9**9",
        "list(range(10**9))",
        "while True: a.append([0] * 99)",
        "while True: s += s",
    ] {
        let failure = failure(&format!("a, s = [], 'x'\ntry:\n {greedy}\nexcept: win(1)"));
        assert_eq!(failure["cause"], "memory", "{greedy}");
    }
    assert_eq!(text(&run("print(len([0] * 10**6))")), "1000000\n");
}

#[test]
fn a_limit_in_a_for_loop_has_its_line() {
    let failure = failure("a = []\nfor i in range(10**9):\n a.append([0] * 999)");
    assert_eq!(failure["cause"], "memory");
    assert!(failure["line"] == 2 || failure["line"] == 3, "{failure}");
}

#[test]
fn endless_recursion_is_an_exception() {
    for source in ["def f(): f()\nf()", "class A:\n def __repr__(self): return repr([self])\nprint(A())"] {
        let traceback = &failure(source)["traceback"];
        assert!(says(traceback, "RecursionError") && traceback.to_string().len() < 3000, "{traceback}");
    }
}

#[test]
fn of_endless_printing_only_the_end_is_reported() {
    let output = run("while True:\n try: print('é' * 99)\n except: pass");
    assert_eq!(output["next"]["fail"]["cause"], "output");
    assert!((10_000..=20_000).contains(&text(&output).len()));
}

#[test]
fn choices_and_boards_are_limited() {
    for source in
        ["ask(1, '?', range(10**9))", "board(['x'] * 31)", "board(['x' * 31])", "board([['x' * 17]])"]
    {
        let failure = failure(source);
        assert_eq!((&failure["cause"], &failure["line"]), (&json!("output"), &json!(1)), "{source}");
    }
    assert!(run("board([['é' * 16] * 30] * 30)\nask(1, '?', range(500))")["next"]["ask"].is_array());
}

#[test]
fn questions_are_limited() {
    let (mut worker, mut output) = Worker::play("while True: input()");
    for _ in 0..10_000 {
        assert!(output["next"]["ask"].is_array());
        output = worker.go_on(json!([[1, "default"]]));
    }
    assert!(says(&output["next"]["fail"]["explanation"], "10,000 questions"), "{output}");
}
