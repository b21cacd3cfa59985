//! Refusals, tracebacks and explanations.

use serde_json::{Value, json};

use crate::{Worker, failure, program, says};

fn check(worker: &mut Worker, source: &str, language: &str) -> Value {
    worker.order(json!({"check": {"source": source, "language": language, "is_bot": false}}))
}

#[test]
fn a_refusal_names_its_line_and_says_what_to_do() {
    let mut worker = Worker::start();
    for (source, line, advice) in [
        ("if x\n  pass", 1, "colon"),
        ("if x = 1:\n  pass", 1, "write =="),
        ("if x:\npass", 2, "must be indented"),
        ("x = 1\n  y = 2", 2, "too far"),
        ("if x:\n    a\n  b", 3, "line up"),
        ("if x:\n\ta\n        b", 3, "tabs"),
        ("print((1)\nx = 2", 1, "never closed"),
        ("x = 1\nprint('a)\nx = 2", 2, "closing quote"),
        ("print(“a”)", 1, "straight"),
        ("x =\u{a0}1", 1, "invisible"),
        ("print 'a'", 1, "round brackets"),
        ("print('a' x)", 1, "comma"),
        ("if x:\n  a\nelse x:\n  b", 3, "elif"),
        ("return", 1, "inside a function"),
        ("x = 1\nbreak", 2, "understand"),
        ("x = 1\nopen('a')", 2, "files"),
        ("import os", 1, "files"),
        ("import os\nos.system('cls')", 1, "Delete os from this import"),
        ("import random\nrandom.Random(1)", 2, "random.seed"),
        ("x = 1\nx.real", 2, "cannot run"),
        ("from pathlib import Path", 1, "files"),
        ("exec('1')", 1, "int()"),
        ("import numpy", 1, "no module numpy"),
        ("import datetime", 1, "time.time()"),
        ("import random\nrandom.randInt(1, 2)", 2, "Did you mean “randint”"),
        ("from math import nothing", 1, "no “nothing”"),
        ("def f():\n  while True:\n    x = yield 1", 3, "list"),
        ("class A(list): pass", 1, "plain class"),
        ("class A: pass\nclass B(A, A): pass", 2, "one base"),
        ("class A:\n  def __getattr__(self, x): pass", 2, "never be used"),
        ("_P_print('a')", 1, "cannot run"),
    ] {
        let [english, german] =
            ["en", "de"].map(|language| check(&mut worker, source, language)["refused"].take());
        assert!(english["line"] == line && says(&english["explanation"], advice), "{source}: {english}");
        assert!(says(&german["explanation"], " ") && german["explanation"] != english["explanation"]);
    }
    assert_eq!(check(&mut worker, "def open(): pass\nopen()\nwhile True: pass", "en"), "sound");
}

#[test]
fn a_deeply_nested_source_is_refused() {
    let mut worker = Worker::start();
    for piece in ["(", "[", "-", "1+", "a.", "not ", "lambda:", "f'{", "a()", "a if a else "] {
        let source = piece.repeat(65_000 / piece.len()) + "a";
        assert_eq!(check(&mut worker, &source, "en")["refused"]["line"], 1, "{piece}");
    }
}

#[test]
fn a_traceback_has_only_the_pupils_lines() {
    let source = "import random\n\ndef pick(a):\n    a[0], a[0] = 1, 2\n    del a[0]\n    return random.choice(a)\n\npick([1])";
    let traceback = r#"Traceback (most recent call last):
  File "main.py", line 8, in <module>
    pick([1])
  File "main.py", line 6, in pick
    return random.choice(a)
IndexError: Cannot choose from an empty sequence"#;
    let failure = failure(source);
    assert_eq!((&failure["traceback"], &failure["line"]), (&json!(traceback), &json!(6)));
}

#[test]
fn an_exception_is_explained_in_both_languages() {
    for (source, error, advice) in [
        ("score = 1\nprint(scroe)", "NameError", "Did you mean “score”"),
        ("hello()", "NameError", "Give it a value"),
        ("random.random()", "NameError", "import random"),
        ("'a' + 1", "TypeError", "str("),
        ("'1' < 2", "TypeError", "int("),
        ("int('abc')", "ValueError", "'abc'"),
        ("[1][1]", "IndexError", "starts at 0"),
        ("{}['a']", "KeyError: 'a'", "'a'"),
        ("1 / 0", "ZeroDivisionError", "zero"),
        ("[].push(1)", "AttributeError", "“push”"),
        ("ask(1)", "TypeError: ask() missing", "what ask() expects"),
        ("x = 1\ndef f(): x += 1\nf()", "UnboundLocalError", "global x"),
        ("x = 1\nx()", "TypeError", "Round brackets"),
        ("[].sort()[0]", "TypeError", "None"),
        ("class Oops(Exception): pass\nraise Oops('no')", "\nOops: no", "stopped with an error"),
    ] {
        let english = failure(source);
        assert!(says(&english["traceback"], error) && says(&english["explanation"], advice), "{english}");
        let mut program = program(source);
        program["language"] = json!("de");
        let german = Worker::start().order(json!({"play": {"program": program, "players": 1}}));
        let german = &german["played"]["next"]["fail"]["explanation"];
        assert!(says(german, " ") && *german != english["explanation"], "{source}");
    }
}
