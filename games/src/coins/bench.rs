//! How often each coins bot beats the easy one.

use parlor_protocol::Level;
use serde_json::json;

use crate::bench::{Bench, Error, LEVELS, percent_won};

pub fn measure(bench: &mut Bench) -> Result<(), Error> {
    for (last_coin, most) in
        ["wins", "loses"].into_iter().flat_map(|last| (2..=5).map(move |most| (last, most)))
    {
        let setup = json!({"kind": "coins", "most": most, "last_coin": last_coin});
        let game = match (most, last_coin) {
            (3, "wins") => "coins".to_owned(),
            _ => format!("coins (at most {most}, the last {last_coin})"),
        };
        for (level, name) in LEVELS {
            let won = percent_won(&bench.play(setup.clone(), 2, level, Level::Easy)?);
            bench.report(&format!("{game}, {name} against easy: wins {won}"))?;
        }
    }
    Ok(())
}
