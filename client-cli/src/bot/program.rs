//! The author's program as a child process: asked one line at a time, and started anew when it fails.

use std::ffi::OsString;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::prompts::Prompts;
use crate::failure::Failure;
use crate::json;
use crate::text::t;

const LONGEST_LINE: u64 = 4096;
/// How long a new process is listened to for its prompt, and for more of it.
const FIRST_PROMPT: Duration = Duration::from_secs(3);
const MORE_PROMPT: Duration = Duration::from_millis(300);

pub enum Answer {
    Line(String),
    Ended(ExitStatus),
    Late,
}

pub struct Program {
    command: Vec<OsString>,
    process: Process,
    /// `None` until an answer has given cause to look for them.
    prompts: Option<Prompts>,
}

impl Program {
    pub fn start(command: Vec<OsString>) -> Result<Self, Failure> {
        let process = Process::spawn(&command).map_err(|cause| cannot_start(&command, &cause))?;
        Ok(Self { command, process, prompts: None })
    }

    pub fn restart(&mut self) -> Result<(), Failure> {
        self.process = Self::start(self.command.clone())?.process;
        Ok(())
    }

    /// Listens, once, to a copy that is asked nothing. `true` if it prompts, so that asking again is worthwhile.
    pub async fn learn_prompts(&mut self) -> Result<bool, Failure> {
        if self.prompts.is_some() {
            return Ok(false);
        }
        let mut copy = Self::start(self.command.clone())?.process;
        let (mut output, mut printed, mut wait) =
            ((&mut copy.output).take(LONGEST_LINE), Vec::new(), FIRST_PROMPT);
        while let Ok(read) = timeout(wait, output.read_buf(&mut printed)).await {
            // Whoever ends or prints without end is not waiting for input.
            if !matches!(read, Ok(1..)) {
                printed.clear();
                break;
            }
            wait = MORE_PROMPT;
        }
        let prompts = !self.prompts.insert(Prompts::new(&String::from_utf8_lossy(&printed))).is_empty();
        if prompts {
            self.process = copy;
        }
        Ok(prompts)
    }

    /// The age of the process, if it has not answered yet.
    pub fn starting_for(&self) -> Option<Duration> {
        (!self.process.has_answered).then(|| self.process.spawned.elapsed())
    }

    /// After anything but a line, the program has been started anew.
    pub async fn ask(&mut self, question: &str, limit: Duration) -> Result<Answer, Failure> {
        loop {
            let (has_answered, none) = (self.process.has_answered, Prompts::default());
            let prompts = self.prompts.as_ref().unwrap_or(&none);
            if has_answered {
                self.process.show_surplus(prompts);
            }
            let answer =
                timeout(limit, self.process.ask(question, prompts)).await.unwrap_or(Ok(Answer::Late));
            let answer = answer.map_err(|cause| cannot_start(&self.command, &cause))?;
            if !matches!(answer, Answer::Line(_)) {
                self.restart()?;
            }
            match answer {
                // A beginner's program may make one move and end.
                Answer::Ended(status) if status.success() && has_answered => {}
                answer => return Ok(answer),
            }
        }
    }
}

fn cannot_start(command: &[OsString], cause: &io::Error) -> Failure {
    let name = command.first().map(|name| name.to_string_lossy()).unwrap_or_default();
    t!("bot.cannot_start", command = name, cause = cause).into()
}

/// Dropping it kills the process and all that it has started, since it may be a script or a launcher.
struct Process {
    child: Child,
    id: u32,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    spawned: Instant,
    has_answered: bool,
}

impl Process {
    fn spawn(words: &[OsString]) -> io::Result<Self> {
        let (name, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        // Python would hold back what it prints to a pipe, and on Windows not speak UTF-8 there.
        command.env("PYTHONUNBUFFERED", "1").env("PYTHONIOENCODING", "utf-8");
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn()?;
        let parts = (child.id(), child.stdin.take(), child.stdout.take().map(BufReader::new));
        let (Some(id), Some(input), Some(output)) = parts else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok(Self { child, id, input, output, spawned: Instant::now(), has_answered: false })
    }

    async fn ask(&mut self, question: &str, prompts: &Prompts) -> io::Result<Answer> {
        // A program that has ended may have printed its move without reading.
        let _ = self.input.write_all(format!("{question}\n").as_bytes()).await;
        let _ = self.input.flush().await;
        loop {
            let mut line = Vec::new();
            if (&mut self.output).take(LONGEST_LINE).read_until(b'\n', &mut line).await? == 0 {
                return Ok(Answer::Ended(self.child.wait().await?));
            }
            let line = String::from_utf8_lossy(&line);
            let line = prompts.strip(&line);
            if !line.is_empty() {
                self.has_answered = true;
                return Ok(Answer::Line(line.to_owned()));
            }
        }
    }

    /// What it has printed after its last move is no answer to the next question.
    fn show_surplus(&mut self, prompts: &Prompts) {
        if let Some(Ok(surplus)) = self.output.fill_buf().now_or_never() {
            let text = String::from_utf8_lossy(surplus);
            text.lines().filter(|line| !prompts.strip(line).is_empty()).for_each(json::remark);
            let length = surplus.len();
            self.output.consume(length);
        }
    }
}

impl Drop for Process {
    #[cfg(unix)]
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(group) = Pid::from_raw(self.id.cast_signed()) {
            // It fails only if they have all ended.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    #[cfg(windows)]
    fn drop(&mut self) {
        if self.child.id().is_some() {
            let _ = std::process::Command::new("taskkill")
                .args(["/T", "/F", "/PID", &self.id.to_string()])
                .output();
        }
    }
}
