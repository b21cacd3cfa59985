//! The queries that players wait for stay fast however much is stored.

use super::{rooms, rounds, schema};

#[test]
fn lists_results_and_the_leaderboard_follow_an_index_and_sort_nothing() {
    let db = schema::connect(None).unwrap();
    for (query, index) in [
        (rooms::LIST, "rooms_listed"),
        (rounds::NEWEST, "public_rounds"),
        (rounds::BEST, "standings_by_rank"),
    ] {
        let mut explain = db.prepare(&format!("EXPLAIN QUERY PLAN {query}")).unwrap();
        let plan: Vec<String> = explain.raw_query().mapped(|row| row.get(3)).flatten().collect();
        assert!(plan.len() == 1 && plan[0].contains(index), "{plan:?}");
    }
}
