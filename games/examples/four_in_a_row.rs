//! Prints the column that the hard bot plays after the given ones: `four_in_a_row 4453`.

use std::error::Error;
use std::time::Duration;

use parlor_games::{Game, Material};
use parlor_protocol::{Action, Level};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let deal = serde_json::from_value(json!({"seats": 2, "opener": 1, "four_in_a_row": {}}))?;
    let mut game = Game::begin(&deal).ok_or("The round cannot begin.")?;
    let mover = |game: &Game| game.waiting_for().first().ok_or("The round is finished.");
    for digit in std::env::args().nth(1).unwrap_or_default().chars() {
        let column = digit.to_digit(10).ok_or("Give the columns as digits.")?;
        game = game
            .after(mover(&game)?, &Action::of(&json!({"kind": "drop", "column": column})), Duration::ZERO)?
            .0;
    }
    let action =
        game.bot(mover(&game)?, Level::Hard, &Material::default()).action(&mut StdRng::seed_from_u64(1));
    println!("{}", json!(action)["column"]);
    Ok(())
}
