//! A script's view for people: its lines, its board, and the way to answer.

use parlor_protocol::Seat;

use super::output::Board;
use super::view::{Cause, Error, Question, View};
use crate::answer::{Action, text_box};
use crate::scene::{Button, Cell, Choice, Grid, Part, Piece, Scene, Sight, Text, Tone};
use crate::text;

pub fn scene(view: &View, sight: &Sight<Action>) -> Scene {
    let mut choices = view.question.as_ref().map(|question| choices(question, sight)).unwrap_or_default();
    let mut parts = vec![Part::Console { lines: view.lines.clone(), earlier: view.earlier }];
    parts.extend(view.board.as_ref().map(|board| Part::Grid(grid(board, &mut choices))));
    let prompt = view.question.as_ref().map(|question| Text::from(question.prompt.trim()));
    if let Some((question, label)) = view.question.as_ref().zip(prompt.clone()) {
        if question.choices.is_none() {
            parts.push(text_box(label));
        } else {
            parts.push(Part::line(label, Tone::Strong));
            let button = |(choice, label, _)| Button { label, tone: Tone::Plain, takes: 0, choice };
            parts.push(Part::Buttons { buttons: choices.into_iter().map(button).collect() });
        }
    }
    let answer = view.answer.as_deref().map(|answer| text!("script.answered", answer = answer));
    parts.extend(answer.map(|answer| Part::line(answer, Tone::Faint)));
    Scene {
        parts,
        prompt: prompt.unwrap_or_default(),
        verb: "key.answer",
        headline: view.error.map(failure),
        ending: ranking(view),
        own_drawing: true,
        ..Scene::default()
    }
}

/// The highest score comes first.
fn ranking(view: &View) -> Vec<Text> {
    let by_seat = view.scores.iter().flatten().enumerate();
    let mut scores: Vec<_> = by_seat.filter_map(|(index, &score)| Some((Seat::at(index), score?))).collect();
    scores.sort_by(|one, other| other.1.total_cmp(&one.1));
    let line = |(seat, score): (Seat, f64)| text!("script.score", name = seat, score = score.to_string());
    scores.into_iter().map(line).collect()
}

fn failure(Error { cause, line }: Error) -> Text {
    let cause = text!(match cause {
        Cause::Exception => "script.exception",
        Cause::Time => "script.time",
        Cause::Memory => "script.memory",
        Cause::Output => "script.output",
        Cause::Worker => "script.worker",
    });
    Text::joined(" ", [cause].into_iter().chain(line.map(|line| text!("script.line", line = line))))
}

/// Each with its label, and its cell if it is one.
type Offered = Vec<(Choice, Text, Option<(u8, u8)>)>;

/// A choice is typed as its number, unless some of them are numbers themselves.
fn choices(question: &Question, sight: &Sight<Action>) -> Offered {
    let texts = question.choices.as_deref().unwrap_or_default();
    let has_numbers = texts.iter().any(|text| text.trim().parse::<f64>().is_ok());
    let choice = |(index, text): (usize, &String)| {
        let name = if has_numbers { text.trim().into() } else { (index + 1).to_string() };
        let cell = question.cells.as_ref().and_then(|cells| *cells.get(index)?);
        (sight.choice(name, Action::chosen(index)), text.as_str().into(), cell)
    };
    texts.iter().enumerate().map(choice).collect()
}

/// Takes the choices that are cells of it.
fn grid(board: &Board, choices: &mut Offered) -> Grid {
    let width = board.iter().map(Vec::len).max().unwrap_or(0);
    let empty_row = |texts: &Vec<String>| {
        let sign = |column| texts.get(column).filter(|text: &&String| !text.trim().is_empty()).cloned();
        (0..width).map(|column| Cell { piece: sign(column).map(Piece::Sign), ..Cell::default() }).collect()
    };
    let mut rows: Vec<Vec<Cell>> = board.iter().map(empty_row).collect();
    choices.retain(|(choice, _, at)| {
        let Some((row, column)) = at.map(|(row, column)| (usize::from(row), usize::from(column))) else {
            return true;
        };
        let cell = rows.get_mut(row).and_then(|cells| cells.get_mut(column));
        let name = format!("{}{}", column_name(column), row + 1);
        cell.map(|cell| cell.choices.push(Choice { name, ..choice.clone() })).is_none()
    });
    Grid {
        column_names: (0..width).map(column_name).collect(),
        row_names: (1..=rows.len()).map(|row| row.to_string()).collect(),
        rows,
        upright: false,
        scores: Vec::new(),
    }
}

/// As in a spreadsheet: `a` to `z`, and then `aa`.
fn column_name(column: usize) -> String {
    "a".repeat(column / 26).chars().chain(('a'..='z').nth(column % 26)).collect()
}
