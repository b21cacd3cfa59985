//! Who stands where: in a contest, over all contests, and by rating.

use parlor_protocol::MemberId;
use parlor_protocol::club::Ratings;
use parlor_protocol::group::{Contest, Format, Snapshot};

use super::describe::{self, score};
use crate::text::{self, t};

/// With a note if the member has left this contest.
pub fn name(group: &Snapshot, contest: &Contest, id: MemberId) -> String {
    let has_left =
        contest.struck.contains(&id) || contest.standings.iter().any(|row| row.member == id && row.left);
    let is_known = group.members.iter().any(|member| member.id == id);
    text::with_notes(
        describe::name(group, id),
        Vec::from_iter((has_left && is_known).then(|| t!("seat.left"))),
    )
}

pub fn lines(group: &Snapshot, contest: &Contest) -> Vec<String> {
    let all = &contest.standings;
    let head = ["column.rank", "column.name", "column.points", "group.tiebreak", "column.played"];
    let rows = all.iter().map(|row| {
        let rank = row.rank.map(|rank| format!("{rank}.")).unwrap_or_default();
        let points = score(row.score, all.iter().map(|row| row.score));
        let tiebreak = score(row.tiebreak, all.iter().map(|row| row.tiebreak));
        [rank, name(group, contest, row.member), points, tiebreak, row.played.to_string()]
    });
    let mut lines = text::table(head, rows);
    let ranked: Vec<_> = all.iter().filter(|row| row.rank.is_some()).collect();
    let decides = ranked.windows(2).any(|two| two[0].score == two[1].score && two[0].rank != two[1].rank);
    lines.extend(match contest.format {
        Format::Swiss if decides && contest.seats == 2 => Some(t!("ranks.buchholz")),
        Format::League if decides && contest.seats == 2 => Some(t!("ranks.sonneborn_berger")),
        _ => None,
    });
    let is_bot = |id| group.members.iter().any(|member| member.id == id && member.bot);
    lines.extend(all.iter().any(|row| is_bot(row.member)).then(|| t!("ranks.house_bot")));
    lines.extend(contest.struck.iter().map(|id| t!("ranks.struck", name = describe::name(group, *id))));
    lines
}

pub fn overall(group: &Snapshot) -> Vec<String> {
    let all = &group.overall;
    if all.is_empty() || group.contest.as_ref().is_none_or(|contest| contest.number < 2) {
        return Vec::new();
    }
    let rows = all.iter().map(|row| {
        let points = score(row.score, all.iter().map(|row| row.score));
        let tiebreak = score(row.tiebreak, all.iter().map(|row| row.tiebreak));
        [format!("{}.", row.rank), describe::name(group, row.member), points, tiebreak]
    });
    let head = ["column.rank", "column.name", "column.points", "group.tiebreak"];
    [vec![t!("group.overall")], text::table(head, rows)].concat()
}

pub fn ratings(Ratings { kinds, ratings }: &Ratings) -> Vec<String> {
    let rows = ratings.iter().filter(|row| row.games > 0).zip(1..).map(|(row, rank): (_, u32)| {
        let rating = format!("{:.0} (+/-{:.0})", row.rating, row.deviation);
        [format!("{rank}."), row.name.clone(), rating, row.games.to_string()]
    });
    let mut lines = text::table(["column.rank", "column.name", "ranks.rating", "column.played"], rows);
    if lines.len() == 1 {
        lines = vec![t!("ranks.no_ratings")];
    }
    lines.extend((!kinds.is_empty()).then(|| t!("ranks.rated", games = kinds.join(", "))));
    lines
}
