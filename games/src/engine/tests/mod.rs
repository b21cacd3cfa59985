//! What the games' tests share, and the tests of the engine itself.

mod first_rounds;
pub mod properties;
pub mod script;

#[test]
fn the_search_finds_the_winning_move_and_the_forced_block_in_games_that_it_knows_nothing_of() {
    use parlor_protocol::{Level, Seat};
    use serde_json::json;

    use self::script::{begin, seeded};
    use super::search::best_move;
    use crate::{coins::Coins, four_in_a_row::FourInARow};

    let mut coins = begin(json!({"seats": 2, "opener": 1, "coins": {"pile": 10}})).unwrap();
    let taken = best_move(coins.rules_mut::<Coins>(), Seat(1), Level::Hard, &mut seeded(0));
    assert_eq!(json!(taken), json!({"kind": "take", "count": 2}));
    let mut four = begin(json!({"seats": 2, "opener": 1, "four_in_a_row": {}})).unwrap();
    [7, 1, 7, 2, 7].into_iter().for_each(|column| _ = four.play(json!({"kind": "drop", "column": column})));
    let dropped = best_move(four.rules_mut::<FourInARow>(), Seat(2), Level::Hard, &mut seeded(0));
    assert_eq!(json!(dropped), json!({"kind": "drop", "column": 7}));
}
