//! Plays chess on standard input and output. Each line is the moves so far in UCI, and is answered with the next:
//! `chess hard`.

use std::error::Error;
use std::time::Duration;

use parlor_games::{Game, Material};
use parlor_protocol::Action;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let level = serde_json::from_value(json!(std::env::args().nth(1).unwrap_or("hard".into())))?;
    let deal = serde_json::from_value(json!({"seats": 2, "opener": 1, "chess": {}}))?;
    let mover = |game: &Game| game.waiting_for().first().ok_or("The round is finished.");
    let mut rng = StdRng::seed_from_u64(1);
    for line in std::io::stdin().lines() {
        let mut game = Game::begin(&deal).ok_or("The round cannot begin.")?;
        for uci in line?.split_whitespace() {
            let action = Action::of(&json!({"kind": "move", "uci": uci}));
            game = game.after(mover(&game)?, &action, Duration::ZERO)?.0;
        }
        let action = json!(game.bot(mover(&game)?, level, &Material::default()).action(&mut rng));
        println!("{}", action["uci"].as_str().ok_or("The bot has no move.")?);
    }
    Ok(())
}
