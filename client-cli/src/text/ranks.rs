//! What a leaderboard shows.

use parlor_protocol::Standing;

use super::t;

/// The heading and the rows. Equal scores share a rank, and a game without points has no column for them.
pub fn leaderboard(rows: &[Standing]) -> Vec<Vec<String>> {
    let columns = if rows.iter().any(|row| row.points > 0) { 5 } else { 4 };
    let head = ["column.rank", "column.name", "column.wins", "column.played", "column.points"];
    let cells = |row: &Standing| {
        let [wins, played, points] = [row.wins, row.played, row.points].map(|figure| figure.to_string());
        [format!("{}.", rank(rows, row)), row.name.clone(), wins, played, points]
    };
    let all = [head.map(|key| t!(key))].into_iter().chain(rows.iter().map(cells));
    all.map(|row| row[..columns].to_vec()).collect()
}

pub fn rank(rows: &[Standing], of: &Standing) -> usize {
    1 + rows.iter().filter(|row| (row.wins, row.points) > (of.wins, of.points)).count()
}
