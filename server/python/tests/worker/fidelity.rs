//! Model-written beginners' programs give the same transcript as in CPython.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Worker, text};

/// Starting CPython takes much longer than any of the programs, so one process runs them all.
const RUN_ALL: &str = "
import contextlib, io, json, sys, time
time.sleep = lambda seconds: None
transcripts = []
for source, typed in json.load(sys.stdin):
    sys.stdin = io.StringIO(''.join(line + '\\n' for line in typed))
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        try:
            exec(source, {'__name__': '__main__'})
        except SystemExit as end:
            assert not end.code, source
    transcripts.append(shown.getvalue())
json.dump(transcripts, sys.stdout)
";

/// Each source comes with the lines that are typed into it.
fn compare(programs: &[(&str, Vec<&str>)]) {
    let mut command = Command::new("python3");
    command.args(["-I", "-X", "utf8", "-c", RUN_ALL]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(json!(programs).to_string().as_bytes()).unwrap();
    let transcripts: Vec<String> = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(transcripts.len(), programs.len());
    for ((source, typed), transcript) in programs.iter().zip(transcripts) {
        assert_eq!(in_parlor(source, typed), transcript, "{source}");
    }
}

fn in_parlor(source: &str, typed: &[&str]) -> String {
    let (mut worker, mut output) = Worker::play(source);
    let (mut transcript, mut typed) = (String::new(), typed.iter());
    loop {
        transcript += &text(&output);
        output = if let Some(prompt) = output["next"]["ask"][0]["prompt"].as_str() {
            transcript += prompt;
            worker.go_on(json!([[1, {"typed": typed.next().unwrap()}]]))
        } else if output["next"]["pause"].is_number() {
            worker.go_on(json!([]))
        } else {
            assert_eq!(output["next"], json!({"win": []}), "{source}");
            return transcript;
        };
    }
}

/// A program's first line may say what is typed into it: `# typed: first|second`. A line that Parlor cannot
/// run ends with `# refused`.
#[test]
fn programs_give_the_transcripts_of_cpython() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap();
    let sources: Vec<_> = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(sources.len() >= 50);
    let mut programs = Vec::new();
    for source in &sources {
        if source.contains("# refused") {
            let check = json!({"check": {"source": source, "language": "en", "is_bot": false}});
            let line = Worker::start().order(check)["refused"]["line"].as_u64().unwrap();
            assert!(source.lines().nth(line as usize - 1).unwrap().ends_with("# refused"));
            continue;
        }
        let typed = source.lines().next().unwrap().strip_prefix("# typed: ");
        programs.push((source.as_str(), typed.into_iter().flat_map(|line| line.split('|')).collect()));
    }
    compare(&programs);
}

/// Each paragraph of the file is a program of its own, since what a program uses changes how it is rewritten.
#[test]
fn corners_of_the_language_are_as_in_cpython() {
    let corners = include_str!("corners.txt").replace("\r\n", "\n");
    compare(&corners.split("\n\n").map(|source| (source, Vec::new())).collect::<Vec<_>>());
}

#[test]
fn a_file_from_windows_runs() {
    assert_eq!(in_parlor("\u{feff}if True:\r\n\tprint('''a\r\nb''')\r\n", &[]), "a\nb\n");
}
