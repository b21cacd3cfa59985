//! Prints lines and prompts, and reads the answers from a keyboard or a pipe.
//!
//! A keyboard is read key by key and echoed here, which hides a secret in the same way on every platform
//! and keeps half a line intact when news arrives.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

use crossterm::cursor::MoveTo;
use crossterm::event::Event;
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType};
use tokio::sync::mpsc;
use unicode_width::UnicodeWidthStr;

use super::piped;
use crate::args::obeys_codes;
use crate::keyboard::{self, Key, Keyboard};
use crate::session::commands;
use crate::text::{self, t};

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Line(String),
    End,
    /// Ctrl-C.
    Interrupt,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    pub text: String,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    /// The answer must not be shown.
    Secret,
    /// The answer follows the text as in a console, also in a pipe.
    Exact,
    /// Like `Exact`, and Enter takes the answer off the screen.
    Fleeting,
}

impl Prompt {
    fn is_exact(&self) -> bool {
        matches!(self.style, Style::Exact | Style::Fleeting)
    }
}

#[derive(Default)]
enum Source {
    /// Nothing has been read, so a command that asks nothing leaves its input alone.
    #[default]
    Untouched,
    Pipe(mpsc::Receiver<String>),
    Keyboard(Keyboard),
}

#[derive(Default)]
pub struct Console {
    /// Whether a person is typing.
    pub interactive: bool,
    source: Source,
    waiting: VecDeque<Input>,
    prompt: Option<Prompt>,
    typed: String,
    /// Whether the line was begun before the round, and so is no move in it.
    stale: bool,
    /// Whether the player has asked to see the secret that they are typing.
    revealing: bool,
    /// What stands on the keyboard's unfinished line.
    shown: String,
    /// Whether the last line of output has no line break yet, since more may be added to it.
    is_open: bool,
    /// Whether the next line was typed at its prompt, and not ahead of it.
    was_prompted: bool,
    output_closed: bool,
}

impl Console {
    pub fn new() -> Self {
        let mut console = Self::default();
        console.interactive = io::stdin().is_terminal();
        console
    }

    fn write(&mut self, text: &str) {
        let mut out = io::stdout().lock();
        self.output_closed |= out.write_all(text.as_bytes()).and_then(|()| out.flush()).is_err();
    }

    fn end_line(&mut self) {
        (self.shown, self.is_open) = Default::default();
        self.write(if matches!(self.source, Source::Keyboard(_)) { "\r\n" } else { "\n" });
    }

    /// Ends the line that is unfinished, if one is.
    pub fn close(&mut self) {
        if self.is_open || !self.shown.is_empty() {
            self.end_line();
        }
    }

    /// Prints a line that may grow.
    pub fn begin(&mut self, line: &str) {
        self.close();
        self.write(&text::printable(line));
        self.is_open = true;
    }

    /// The `old` line has become this one. It is printed anew if something else has come between.
    pub fn go_on(&mut self, old: &str, line: &str) {
        match line.strip_prefix(old).filter(|_| self.is_open) {
            Some(more) => self.write(&text::printable(more)),
            None => self.begin(line),
        }
    }

    pub fn say(&mut self, text: &str) {
        self.close();
        for line in text.split('\n') {
            self.write(&text::printable(line));
            self.end_line();
        }
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.say(&line));
    }

    /// Wipes the screen and what has scrolled off it, so that the next player sees no hand.
    pub fn wipe(&mut self) {
        self.close();
        if obeys_codes() {
            let _ = execute!(io::stdout(), Clear(ClearType::All), Clear(ClearType::Purge), MoveTo(0, 0));
        } else if io::stdout().is_terminal() {
            self.write(&"\r\n".repeat(100));
        }
    }

    /// Sets what the next line answers. A pipe sees each prompt once, on a line of its own.
    pub fn ask(&mut self, prompt: Option<Prompt>) {
        if prompt == self.prompt {
            return;
        }
        // Half a secret must not show under the next prompt.
        if self.hides_typing() {
            self.typed.clear();
        }
        self.revealing = false;
        if let Some(prompt) = prompt.as_ref().filter(|prompt| !self.interactive && !prompt.is_exact()) {
            self.say(&prompt.text);
        }
        self.prompt = prompt;
    }

    /// Keeps the line that is being typed from becoming a move, unless the player starts it anew.
    pub fn round_begins(&mut self) {
        self.stale = !self.typed.is_empty();
    }

    /// Half an answer is of no use once its question has closed.
    pub fn drop_answer(&mut self) {
        if !self.typed.starts_with('/') {
            (self.typed, self.stale) = Default::default();
        }
    }

    fn hides_typing(&self) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| prompt.style == Style::Secret)
            && !self.stale
            && !commands::is_chat(&self.typed)
    }

    /// The next input, once it is one that is `wanted`. Ctrl-C always is. Cancelling it loses nothing.
    pub async fn next(&mut self, wanted: impl Fn(&Input) -> bool) -> Input {
        self.open();
        loop {
            if self.output_closed {
                return Input::End;
            }
            if let Some(input) =
                self.waiting.pop_front_if(|input| *input == Input::Interrupt || wanted(input))
            {
                return self.take(input);
            }
            self.echo();
            match &mut self.source {
                Source::Pipe(lines) if self.waiting.is_empty() => {
                    self.waiting.push_back(lines.recv().await.map_or(Input::End, Input::Line));
                }
                Source::Keyboard(keys) => match keys.next().await {
                    Some(Event::Key(event)) => {
                        Key::pressed(event).into_iter().for_each(|key| self.press(key))
                    }
                    Some(Event::Paste(text)) => self.paste(&text),
                    Some(_) => {}
                    None => return Input::Interrupt,
                },
                _ => std::future::pending().await,
            }
        }
    }

    fn open(&mut self) {
        if matches!(self.source, Source::Untouched) {
            self.source = if self.interactive && terminal::enable_raw_mode().is_ok() {
                // Asking the terminal to mark pastes would take an escape code.
                Source::Keyboard(Keyboard::new(true))
            } else {
                Source::Pipe(piped::stdin())
            };
        }
    }

    fn take(&mut self, input: Input) -> Input {
        let was_prompted = std::mem::take(&mut self.was_prompted);
        match (&input, self.prompt.take()) {
            (Input::Line(line), Some(prompt)) if prompt.is_exact() && !was_prompted => {
                self.show(prompt.text + if prompt.style == Style::Exact { line } else { "" });
                self.end_line();
            }
            (Input::Line(line), Some(Prompt { style: Style::Plain, .. })) if !self.interactive => {
                self.say(format!("> {}", line.chars().take(200).collect::<String>()).trim_end());
            }
            _ => {}
        }
        input
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Control('c') => self.waiting.push_front(Input::Interrupt),
            Key::Control('d') if self.typed.is_empty() => self.waiting.push_back(Input::End),
            Key::Control('r') => self.revealing = !self.revealing,
            Key::Enter => {
                self.revealing = false;
                // Only a line that is next has the prompt that says whether it is a secret.
                if let Some(prompt) = self.prompt.clone().filter(|_| self.waiting.is_empty()) {
                    self.was_prompted = true;
                    if prompt.style == Style::Fleeting {
                        self.show(prompt.text)
                    } else {
                        self.echo()
                    }
                    self.end_line();
                } else if !self.is_open {
                    self.end_line();
                }
                match std::mem::take(&mut self.typed) {
                    line if self.stale && !commands::is_command(&line) => self.say(&t!("mistake.stale")),
                    line => self.waiting.push_back(Input::Line(line)),
                }
            }
            key => key.edit(&mut self.typed, 1000),
        }
        self.stale &= !self.typed.is_empty();
    }

    /// Several lines are several answers, except in the chat and in a list of names.
    fn paste(&mut self, text: &str) {
        let line = format!("{}{text}", self.typed);
        let separator =
            if line.starts_with("/add ") { Some("; ") } else { commands::is_chat(&line).then_some(" ") };
        let text = separator.map_or(text.to_owned(), |separator| keyboard::one_line(text, separator));
        for c in text.chars() {
            self.press(if c == '\n' { Key::Enter } else { Key::Char(c) });
        }
    }

    /// Brings the keyboard's line up to date with as little output as can be, for a screen reader's sake.
    fn echo(&mut self) {
        let is_exact = self.prompt.as_ref().is_some_and(Prompt::is_exact);
        if !matches!(self.source, Source::Keyboard(_)) && !is_exact {
            return;
        }
        self.show(match &self.prompt {
            Some(Prompt { text, .. }) if is_exact => format!("{text}{}", self.typed),
            // What is typed ahead waits for its prompt, and does not break into a line that grows.
            None if self.is_open && !self.typed.starts_with('/') => return,
            Some(Prompt { text, .. }) if self.hides_typing() && !self.revealing => format!("{text} "),
            Some(Prompt { text, .. }) => format!("{text} {}", self.typed),
            None => self.typed.clone(),
        });
    }

    fn show(&mut self, line: String) {
        let line = text::printable(&line);
        if self.is_open {
            self.end_line();
        }
        if let Some(more) = line.strip_prefix(&self.shown) {
            self.write(more);
        } else if let Some(erased) = self.shown.strip_prefix(&line) {
            self.write(&"\x08 \x08".repeat(erased.width()));
        } else {
            self.end_line();
            self.write(&line);
        }
        self.shown = line;
    }

    /// Gives the keyboard back to the shell or to the full screen.
    pub fn release(&mut self) {
        self.close();
        if matches!(self.source, Source::Keyboard(_)) {
            self.source = Source::Untouched;
            let _ = terminal::disable_raw_mode();
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.release();
    }
}
