//! Times `join` and `watch`, while other clients ask the store one query after another.

use std::time::Instant;

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_protocol::Request;
use parlor_protocol::request::{Create, Join, Watch};
use tokio::task::JoinSet;

use crate::args::Args;
use crate::background::{Background, Stop};
use crate::queries;
use crate::report::{Errors, Report, Times};
use crate::socket::{Failure, Frame, OPENING_AT_ONCE, Server, Socket, patiently};
use crate::table::Kind;

pub async fn run(args: &Args, server: &Server, count: u32) -> Result<Report, Failure> {
    let opening = stream::iter(0..2 * count).map(|_| patiently(open_and_disconnect(server)));
    let codes: Vec<String> = opening.buffered(OPENING_AT_ONCE).try_collect().await?;
    let queriers = start_queriers(server.clone(), args.queriers, args.game).await?;

    let mut sockets = [patiently(server.connect()).await?, patiently(server.connect()).await?];
    let mut times: [[Times; 2]; 2] = Default::default();
    let start = Instant::now();
    for (index, code) in codes.iter().enumerate() {
        let requests = [
            Request::Join(Join { room: code.to_string(), ..Join::default() }),
            Request::Watch(Watch { room: code.to_string() }),
        ];
        // Whoever comes first makes the server read the room from its store. The second finds it loaded.
        for (place, socket) in sockets.iter_mut().enumerate() {
            let request = (index + place) % 2;
            let sent = Instant::now();
            patiently(socket.ask(requests[request].clone())).await?;
            times[request][place].add(sent.elapsed());
        }
        for socket in &mut sockets {
            patiently(socket.ask(Request::Leave)).await?;
        }
    }

    let (mut report, mut errors) = (Report::default(), Errors::default());
    let answered: u64 = queriers.finish()?.into_iter().filter_map(|querier| errors.note(querier)).sum();
    report.add("queriers", args.queriers);
    report.add_rounded("queries_per_second", answered as f64 / start.elapsed().as_secs_f64());
    for (name, [stored, loaded]) in ["join", "watch"].into_iter().zip(times) {
        report.add_times(&format!("{name}_stored"), stored);
        report.add_times(&format!("{name}_loaded"), loaded);
    }
    report.add_errors(errors);
    Ok(report)
}

/// The room has three seats, so that one more player starts no round.
async fn open_and_disconnect(server: &Server) -> Result<String, Failure> {
    let mut socket = server.connect().await?;
    let mut create = Create { game: crate::table::setup("tricks"), ..Create::default() };
    create.seats = Some(3);
    let code = Frame::parse(&socket.ask(Request::Create(create)).await?)?.room.to_owned();
    socket.close().await?;
    Ok(code)
}

/// Gives the number of answers that each one got.
async fn start_queriers(
    server: Server,
    count: u32,
    game: Option<Kind>,
) -> Result<Background<Vec<Result<u64, Failure>>>, Failure> {
    Background::start(async move |stop: Stop| {
        let connecting = stream::iter(0..count).map(|_| patiently(server.connect()));
        let sockets: Vec<Socket> = connecting.buffered(OPENING_AT_ONCE).try_collect().await?;
        let mut queriers = JoinSet::new();
        for socket in sockets {
            queriers.spawn_local(keep_asking(socket, game, stop.clone()));
        }
        Ok(queriers.join_all())
    })
    .await
}

async fn keep_asking(mut socket: Socket, game: Option<Kind>, stop: Stop) -> Result<u64, Failure> {
    let mut answered = 0;
    let asking = async {
        loop {
            for (_, request) in queries::requests(game) {
                patiently(socket.ask(request)).await?;
                answered += 1;
            }
        }
    };
    stop.until(asking).await.map(|()| answered)
}
