//! Times the requests that read the store, one at a time.

use std::time::Instant;

use parlor_protocol::Request;
use parlor_protocol::request::{Leaderboard, Results};

use crate::args::Args;
use crate::report::{Errors, Report, Times};
use crate::socket::{Failure, Frame, Server, patiently};
use crate::table::Kind;

pub fn requests(game: Option<Kind>) -> [(&'static str, Request); 3] {
    let results = Results { kind: game.map(parlor_protocol::Kind::new), ..Results::default() };
    [
        ("list", Request::List),
        ("results", Request::Results(results)),
        (
            "leaderboard",
            Request::Leaderboard(Leaderboard { kind: parlor_protocol::Kind::new(game.unwrap_or("coins")) }),
        ),
    ]
}

pub async fn run(args: &Args, server: &Server, count: u32) -> Result<Report, Failure> {
    let mut socket = patiently(server.connect()).await?;
    let mut report = Report::default();
    for (name, request) in requests(args.game) {
        eprintln!("timing {name}");
        let (mut times, mut bytes) = (Times::default(), 0);
        for index in 0..count {
            let start = Instant::now();
            socket.send(request.clone(), None).await?;
            let reply = patiently(socket.next()).await?;
            let took = start.elapsed();
            Frame::parse(&reply)?;
            times.add(took);
            bytes = reply.len();
            // The first may have to go to the disk, where the others find a cache.
            if index == 0 {
                report.add_rounded(format!("{name}_first_ms"), 1000.0 * took.as_secs_f64());
            }
        }
        report.add_times(name, times);
        report.add(format!("{name}_bytes"), bytes);
    }
    report.add_errors(Errors::default());
    Ok(report)
}
