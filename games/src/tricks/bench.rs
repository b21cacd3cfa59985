//! How many penalty points each tricks bot takes among easy ones, which play any legal card, and the hard
//! one among medium ones.

use parlor_protocol::Level;
use serde_json::json;

use crate::bench::{Bench, Error, LEVELS, MEASURED};

pub fn measure(bench: &mut Bench) -> Result<(), Error> {
    let against_random = LEVELS.map(|level| (level, (Level::Easy, "random")));
    for (ranks, seats) in [4, 8, 12].into_iter().flat_map(|ranks| [(ranks, 3), (ranks, 4)]) {
        let game = if ranks == 4 { "tricks".to_owned() } else { format!("tricks ({} cards)", 3 * ranks) };
        for ((level, name), (others, others_name)) in
            against_random.into_iter().chain([(LEVELS[2], LEVELS[1])])
        {
            let outcomes = bench.play(json!({"kind": "tricks", "ranks": ranks}), seats, level, others)?;
            let penalties =
                outcomes.iter().filter_map(|outcome| outcome.figures.as_ref()?.get(MEASURED.index()));
            let (mean, margin) = mean(&penalties.map(|&penalty| f64::from(penalty)).collect::<Vec<_>>());
            bench.report(&format!(
                "{game}, {name} against {} {others_name}: {mean:.3} ± {margin:.3} penalty points",
                seats - 1,
            ))?;
        }
    }
    Ok(())
}

/// The mean and its 95% margin.
fn mean(scores: &[f64]) -> (f64, f64) {
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    (mean, 1.96 * scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt() / count)
}

#[test]
fn the_margin_is_about_two_standard_errors() {
    assert_eq!(mean(&[0.0, 2.0, 0.0, 2.0]), (1.0, 0.98));
}
