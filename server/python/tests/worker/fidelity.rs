//! Model-written beginners' programs give the same transcript as in CPython.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Worker, text};

fn in_cpython(source: &str, typed: &[&str]) -> String {
    let mut command = Command::new("python3");
    command.args(["-I", "-X", "utf8", "-c", source]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let lines: String = typed.iter().flat_map(|line| [line, "\n"]).collect();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{source}");
    String::from_utf8(output.stdout).unwrap().replace("\r\n", "\n")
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
    let files: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap().collect();
    assert!(files.len() >= 50);
    for file in files {
        let path = file.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        if source.contains("# refused") {
            let check = json!({"check": {"source": source, "language": "en", "is_bot": false}});
            let line = Worker::start().order(check)["refused"]["line"].as_u64().unwrap();
            assert!(source.lines().nth(line as usize - 1).unwrap().ends_with("# refused"));
            continue;
        }
        let typed = source.lines().next().unwrap().strip_prefix("# typed: ");
        let typed: Vec<_> = typed.into_iter().flat_map(|line| line.split('|')).collect();
        assert_eq!(in_parlor(&source, &typed), in_cpython(&source, &typed), "{}", path.display());
    }
}

/// Each paragraph of the file is a program of its own, since what a program uses changes how it is rewritten.
#[test]
fn corners_of_the_language_are_as_in_cpython() {
    for source in include_str!("corners.txt").replace("\r\n", "\n").split("\n\n") {
        assert_eq!(in_parlor(source, &[]), in_cpython(source, &[]), "{source}");
    }
}

#[test]
fn a_file_from_windows_runs() {
    assert_eq!(in_parlor("\u{feff}if True:\r\n\tprint('''a\r\nb''')\r\n", &[]), "a\nb\n");
}
