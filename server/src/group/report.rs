//! A contest's report for the leader: each member's rounds, and two sheets to take home.

use std::iter::once;

use parlor_protocol::Lapse;
use parlor_protocol::group::Standing;
use parlor_protocol::report::{RaceRow, Report, Row};

use super::csv::{Cell, Dialect};
use super::machine::Group;
use super::record::StoredGroup;
use super::roster::Roster;
use super::score;
use super::standings::standings;
use crate::code::Code;
use crate::room::TableRound;

/// `None` if the stored group lacks the contest. A leader who is still racing must not `see_words`.
pub fn report(code: Code, stored: StoredGroup, see_words: bool, dialect: Dialect) -> Option<Report> {
    let rounds = stored.rounds.clone();
    let Group { roster, contest, .. } = Group::load(code, stored)?;
    let contest = contest?;
    let (terms, standings) = (&contest.terms, standings(&contest, &roster));
    let mut report = Report::default();
    (report.contest, report.title) = (terms.number, terms.title.clone());
    report.started_at = terms.date().map(|date| date.to_string());
    let rows = rounds.iter().flat_map(|round| (0..round.seats.len()).map(move |seat| (round, seat)));
    report.rows = rows.map(|(round, seat)| row(round, seat, &roster, see_words)).collect();
    // In format 2 a leaver forfeited words that they never saw.
    report.rows.retain(|row| row.race.is_none() || row.name.is_some() && row.cause != Some(Lapse::Left));
    let next_id = terms.end.as_ref().and_then(|end| end.next_id).unwrap_or(roster.next_id);
    let people =
        roster.members.iter().filter(|member| !member.bot && member.id < next_id).map(|member| member.id);
    report.absent = people.filter(|&id| standings.iter().all(|standing| standing.member != id)).collect();

    let about = [terms.date().map_or(Cell::Empty, Cell::Date), Cell::text(terms.title.as_ref())];
    let sheet = |headings: Vec<Cell>, lines: Vec<Vec<Cell>>| {
        let absentees = report.absent.iter().map(|&member| {
            let cell = |heading: &Cell| Cell::text(roster.name(member).filter(|_| *heading == NAME));
            (headings.iter().map(cell).collect(), Cell::Word("absent", "abwesend"))
        });
        let lines = lines.into_iter().map(|line| (line, Cell::Empty)).chain(absentees);
        let lines = lines.map(|(line, note)| [&line[..], &about, &[note]].concat());
        dialect.write(once([&headings[..], &LAST_HEADINGS].concat()).chain(lines))
    };
    let rounds = report.rows.iter().filter(|row| row.name.is_some()).map(|row| round_line(row, &roster));
    let ranks = standings.iter().map(|standing| standing_line(standing, &roster));
    (report.rounds_csv, report.standings_csv) = (
        sheet(round_headings(contest.is_race()), rounds.collect()),
        sheet(standing_headings(contest.is_race()), ranks.collect()),
    );
    Some(report)
}

fn row(round: &TableRound, index: usize, roster: &Roster, see_words: bool) -> Row {
    let seat = &round.seats[index];
    let mut row = Row::default();
    (row.stage, row.room, row.round) = (round.stage, round.room.into(), round.round);
    (row.member, row.name) = (seat.member, roster.name(seat.member));
    row.opponents =
        round.seats.iter().map(|seat| seat.member).filter(|&other| other != seat.member).collect();
    row.score = score::shown(score::of_seat(round, index));
    (row.forfeit, row.cause) = (seat.forfeit.is_some(), seat.forfeit);
    row.result = see_words.then_some(round.result);
    row.race = round.word.as_ref().map(|word| {
        let mut race = RaceRow::default();
        race.word = see_words.then(|| word.entry.word().into());
        race.clue = word.entry.clue().map(Into::into);
        (race.solved, race.misses, race.seconds) = (word.solved, word.misses.into(), word.seconds);
        race.points = seat.figure.unwrap_or(0);
        race
    });
    row
}

const NAME: Cell = Cell::Word("name", "Name");
const SCORE: Cell = Cell::Word("score", "Wertung");
const LAST_HEADINGS: [Cell; 3] =
    [Cell::Word("date", "Datum"), Cell::Word("contest", "Wettbewerb"), Cell::Word("note", "Bemerkung")];

fn round_headings(is_race: bool) -> Vec<Cell> {
    use Cell::Word;
    let (round, forfeit) = (Word("round", "Runde"), Word("forfeit", "Kampflos"));
    if !is_race {
        return vec![Word("stage", "Durchgang"), round, NAME, Word("opponents", "Gegner"), SCORE, forfeit];
    }
    let (word, clue, solved) = (Word("word", "Wort"), Word("clue", "Hinweis"), Word("solved", "Gelöst"));
    let (misses, seconds) = (Word("misses", "Fehler"), Word("seconds", "Sekunden"));
    vec![NAME, round, word, clue, solved, misses, seconds, Word("points", "Punkte"), forfeit]
}

fn round_line(row: &Row, roster: &Roster) -> Vec<Cell> {
    let (name, round, forfeit) =
        (Cell::text(row.name.as_ref()), Cell::count(Some(row.round)), Cell::flag(row.forfeit));
    let Some(race) = &row.race else {
        let opponents: Vec<_> = row.opponents.iter().filter_map(|&member| roster.name(member)).collect();
        let (stage, opponents) = (Cell::count(Some(row.stage)), Cell::Text(opponents.join(" / ")));
        return vec![stage, round, name, opponents, Cell::Number(row.score), forfeit];
    };
    let (word, clue) = (Cell::text(race.word.as_ref()), Cell::text(race.clue.as_ref()));
    let figures = [race.misses.into(), race.seconds as f64, race.points.into()].map(Cell::Number);
    [name, round, word, clue, Cell::flag(race.solved)].into_iter().chain(figures).chain([forfeit]).collect()
}

fn standing_headings(is_race: bool) -> Vec<Cell> {
    use Cell::Word;
    let (score, tiebreak) = match is_race {
        true => (Word("solved", "Gelöst"), Word("points", "Punkte")),
        false => (SCORE, Word("tiebreak", "Feinwertung")),
    };
    let (played, forfeits) = (Word("played", "Gespielt"), Word("forfeits", "Kampflos"));
    vec![Word("rank", "Platz"), NAME, score, tiebreak, played, forfeits, Word("total", "Summe")]
}

fn standing_line(standing: &Standing, roster: &Roster) -> Vec<Cell> {
    let &Standing { rank, member, score, tiebreak, played, forfeits, total, .. } = standing;
    let figures = [score, tiebreak, played.into(), forfeits.into()].map(Cell::Number);
    [Cell::count(rank), Cell::text(roster.name(member))]
        .into_iter()
        .chain(figures)
        .chain([Cell::count(total)])
        .collect()
}
