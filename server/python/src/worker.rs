//! The worker's threads, and what it does with each order.

use std::io::{BufRead, Write};
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use monty::{MontyRepl, MontyRun};
use monty_types::{AssertMessageAnnotations, CompileOptions, ExcType, MontyException, PrintWriter};
use parlor_catalogue::Language;
use parlor_games::script::output::{Failure, Next, Output};
use parlor_games::script::view::Cause;

use crate::host::Host;
use crate::rewrite::{Rewritten, rewrite};
use crate::source::Source;
use crate::{Choice, Order, Program, Report, explain, limits, priority};

/// Enough for the deepest source and the deepest recursion. Only the part that is used takes memory.
const STACK: usize = 256 << 20;

const OPTIONS: CompileOptions = CompileOptions { assert_message_annotations: AssertMessageAnnotations::Off };

/// This thread only reads, so that it sees the end of its input whatever the script does.
pub fn work() -> ExitCode {
    // A core file would hold the round's secrets.
    #[cfg(unix)]
    let _ = rlimit::Resource::CORE.set(0, 0);
    let (sender, orders) = channel();
    let interpreter = thread::Builder::new().stack_size(STACK).spawn(move || {
        let _ = std::panic::catch_unwind(move || serve(&Orders(orders)));
        std::process::exit(1)
    });
    if interpreter.is_err() || limits::start_watchdog().is_err() {
        return ExitCode::FAILURE;
    }
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        if serde_json::from_str(&line).map(|order| sender.send(order)).is_err() {
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

pub struct Orders(Receiver<Order>);

impl Orders {
    fn next(&self) -> Order {
        let order = self.0.recv().unwrap_or_else(|_| std::process::exit(0));
        limits::watch(true);
        order
    }

    /// Sends the report, and waits for the next order.
    pub fn after(&self, report: &Report) -> Order {
        limits::watch(false);
        send(report);
        self.next()
    }

    /// Sends the last report of a program. No order makes sense after it.
    pub fn end(&self, report: &Report) -> ! {
        self.after(report);
        std::process::exit(1)
    }
}

pub fn send(report: &Report) {
    let line = serde_json::to_string(report).unwrap_or_default() + "\n";
    if std::io::stdout().lock().write_all(line.as_bytes()).is_err() {
        std::process::exit(1);
    }
}

fn serve(orders: &Orders) {
    priority::lower();
    let mut order = orders.next();
    loop {
        let report = match order {
            Order::Check { source, language, is_bot } => {
                compile(&open(&source, &language), is_bot).map_or_else(Report::Refused, |_| Report::Sound)
            }
            Order::Play { program, players } => play(orders, &program, players),
            Order::Bot { program } => run_bot(orders, &program),
            Order::GoOn { .. } | Order::Choose { .. } => return,
        };
        order = orders.after(&report);
    }
}

fn open(text: &str, language: &str) -> Source {
    let language = Language::of_locale(language);
    limits::begin(language);
    Source::new(text, language)
}

fn compile(source: &Source, is_bot: bool) -> Result<(Rewritten, MontyRun), Failure> {
    let rewritten = rewrite(source, is_bot)?;
    match MontyRun::new(rewritten.code.clone(), "", Vec::new(), OPTIONS) {
        Ok(run) => Ok((rewritten, run)),
        Err(error) => Err(explain::refusal(source, &rewritten, &error)),
    }
}

fn play(orders: &Orders, program: &Program, players: u8) -> Report {
    let source = open(&program.source, &program.language);
    let (rewritten, run) = match compile(&source, false) {
        Ok(compiled) => compiled,
        Err(failure) => return Report::Played(Output::failed(failure)),
    };
    let mut host = Host::new(orders, program, source.language, Some(players));
    let next = match run.run(Vec::new(), limits::tracker(), PrintWriter::Callback(&mut host)) {
        Err(error) if error.exc_type() != ExcType::SystemExit => {
            Next::Fail(explain::failure(&source, &rewritten, &error, host.loop_line()))
        }
        ended => {
            // Python shows what `exit` is given, unless that is a number.
            let farewell = ended.err().and_then(MontyException::into_message);
            if let Some(text) = farewell.filter(|text| !text.is_empty() && text.parse::<i64>().is_err()) {
                host.round.show(None, &(text + "\n"));
            }
            limits::reached().map_or(Next::Win(Vec::new()), |limit| Next::Fail(limit.failure()))
        }
    };
    Report::Played(host.round.output(next))
}

/// Returns only if the top of the file fails.
fn run_bot(orders: &Orders, program: &Program) -> Report {
    let source = open(&program.source, &program.language);
    let rewritten = match compile(&source, true) {
        Ok((rewritten, _)) => rewritten,
        Err(failure) => return Report::Chosen(Choice { failure: Some(failure), ..Choice::default() }),
    };
    let mut host = Host::new(orders, program, source.language, None);
    let mut repl = MontyRepl::new("", limits::tracker(), OPTIONS);
    let mut result = repl.feed_run(&rewritten.code, Vec::new(), PrintWriter::Callback(&mut host));
    let has_loaded = result.is_ok();
    loop {
        let mut choice = std::mem::take(&mut host.choice);
        if let Err(error) = &result {
            choice.failure = Some(explain::failure(&source, &rewritten, error, host.loop_line()));
        }
        if !has_loaded {
            return Report::Chosen(choice);
        }
        let Order::Choose { room } = orders.after(&Report::Chosen(choice)) else {
            return Report::Stopped(Failure { cause: Cause::Worker, ..Failure::default() });
        };
        limits::renew();
        host.room = room;
        result = repl.feed_run("_P_turn()", Vec::new(), PrintWriter::Callback(&mut host));
    }
}
