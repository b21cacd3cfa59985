//! Rooms in which hard bots play four in a row against quick players, and one in which an easy bot does.

use std::iter::repeat_n;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::background::Background;
use crate::player::Player;
use crate::report;
use crate::socket::Socket;

/// With no pause before a player's move, the load would be writing moves and not thinking about them.
const PAUSE: Duration = Duration::from_millis(30);

/// Returns when all the rooms are open.
pub async fn gather(hard: u32) -> Result<Background<()>> {
    Background::start(async move |rooms| {
        for (level, figure) in repeat_n(("hard", "hard_bot"), hard as usize).chain([("easy", "easy_bot")]) {
            let mut socket = Socket::connect().await?;
            socket.ask(json!({"type": "create", "game": {"kind": "four_in_a_row"}, "fast": true})).await?;
            socket.send(&json!({"type": "add_bot", "level": level})).await?;
            rooms.spawn_local(async move {
                let player = Player::play(socket, PAUSE..=PAUSE, true).await;
                player.answers.into_iter().for_each(|time| report::time(figure, time));
            });
        }
        Ok(())
    })
    .await
}
