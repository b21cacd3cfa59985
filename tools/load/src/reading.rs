//! Times the requests that read the store, one at a time.

use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};

use crate::args::ARGS;
use crate::background::{Background, until_the_end};
use crate::report;
use crate::socket::{Socket, in_batches};

fn queries() -> [(&'static str, Value); 3] {
    [
        ("list", json!({"type": "list"})),
        ("results", json!({"type": "results", "kind": ARGS.game})),
        ("leaderboard", json!({"type": "leaderboard", "kind": ARGS.game.as_deref().unwrap_or("coins")})),
    ]
}

pub async fn time_queries(count: u32) -> Result<()> {
    let mut socket = Socket::connect().await?;
    for (name, request) in queries() {
        eprintln!("timing {name}");
        for index in 0..count {
            let sent = Instant::now();
            let reply = socket.ask(request.clone()).await?;
            let took = sent.elapsed();
            report::time(name, took);
            report::set(format!("{name}_bytes"), reply.len());
            // The first may have to go to the disk, where the others find a cache.
            if index == 0 {
                report::set_rounded(format!("{name}_first_ms"), 1000.0 * took.as_secs_f64());
            }
        }
    }
    Ok(())
}

/// Times `join` and `watch`, while other clients ask one query after another.
pub async fn time_entering(count: u32) -> Result<()> {
    // Whoever comes first makes the server read the room from its store. The second finds it loaded.
    const ORDERS: [[(&str, &str); 2]; 2] = [
        [("join", "join_stored"), ("watch", "watch_loaded")],
        [("watch", "watch_stored"), ("join", "join_loaded")],
    ];
    let rooms = in_batches((0..2 * count).map(|_| open_and_disconnect())).await?;
    let queriers = Background::start(async |queriers| {
        for socket in in_batches((0..ARGS.queriers).map(|_| Socket::connect())).await? {
            queriers.spawn_local(until_the_end(keep_asking(socket)));
        }
        Ok(())
    });
    let queriers = queriers.await?;

    let mut sockets = [Socket::connect().await?, Socket::connect().await?];
    let start = Instant::now();
    for (room, order) in rooms.iter().zip(ORDERS.iter().cycle()) {
        for (socket, (request, figure)) in sockets.iter_mut().zip(order) {
            let sent = Instant::now();
            socket.ask(json!({"type": request, "room": room})).await?;
            report::time(figure, sent.elapsed());
        }
        for socket in &mut sockets {
            socket.ask(json!({"type": "leave"})).await?;
        }
    }
    report::set("queriers", queriers.finish()?.len());
    report::set_rounded(
        "queries_per_second",
        report::count("queries") as f64 / start.elapsed().as_secs_f64(),
    );
    Ok(())
}

/// The room has three seats, so that one more player starts no round.
async fn open_and_disconnect() -> Result<Value> {
    let mut socket = Socket::connect().await?;
    let room =
        socket.ask_for("room", json!({"type": "create", "game": {"kind": "tricks"}, "seats": 3})).await?;
    socket.close().await.map(|()| room)
}

async fn keep_asking(mut socket: Socket) -> Result<()> {
    loop {
        for (_, request) in queries() {
            socket.ask(request).await?;
            report::add("queries", 1);
        }
    }
}
