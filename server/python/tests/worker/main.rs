//! Tests of the worker as a process, by its orders and reports.

#![allow(clippy::unwrap_used)]

mod bots;
mod failures;
mod fidelity;
mod games;
mod limits;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

/// The tests start this program again with only this test, and so need no binary of their own.
#[test]
#[ignore = "the worker that the other tests start"]
fn be_the_worker() {
    if std::env::var_os("IS_WORKER").is_some() {
        // If a limit is broken, the system ends the worker before it harms the machine.
        #[cfg(target_os = "linux")]
        for (resource, most) in [(rlimit::Resource::AS, 2 << 30), (rlimit::Resource::CPU, 30)] {
            resource.set(most, most).unwrap();
        }
        println!("\nready");
        assert_eq!(parlor_python::work(), std::process::ExitCode::SUCCESS);
    }
}

struct Worker {
    child: Child,
    reports: BufReader<ChildStdout>,
}

impl Worker {
    fn start() -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["be_the_worker", "--ignored", "--nocapture"]).env("IS_WORKER", "1");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut reports = BufReader::new(child.stdout.take().unwrap());
        assert!((&mut reports).lines().any(|line| line.unwrap() == "ready"));
        Self { child, reports }
    }

    fn send(&mut self, order: &Value) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{order}").unwrap();
    }

    fn order(&mut self, order: Value) -> Value {
        self.send(&order);
        let mut line = String::new();
        self.reports.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// A round of three players, and its first output.
    fn play(source: &str) -> (Self, Value) {
        let mut worker = Self::start();
        let report = worker.order(json!({"play": {"program": program(source), "players": 3}}));
        (worker, output(report))
    }

    fn go_on(&mut self, answers: Value) -> Value {
        output(self.order(json!({"go_on": {"answers": answers, "at": 0}})))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn program(source: &str) -> Value {
    json!({"source": source, "language": "en", "seed": 1, "began": 1000})
}

fn output(mut report: Value) -> Value {
    report.get_mut("played").map(Value::take).unwrap_or_else(|| json!({"next": {"fail": report["stopped"]}}))
}

fn run(source: &str) -> Value {
    Worker::play(source).1
}

fn text(output: &Value) -> String {
    output["shown"].as_array().into_iter().flatten().filter_map(|shown| shown["text"][1].as_str()).collect()
}

fn failure(source: &str) -> Value {
    run(source)["next"]["fail"].take()
}

fn says(text: &Value, part: &str) -> bool {
    text.as_str().is_some_and(|text| text.contains(part))
}
