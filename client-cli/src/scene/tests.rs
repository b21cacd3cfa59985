//! A flat board for tests, which no game has to have. Its view is its `board`: rows of `.`, stones and signs.

use parlor_games::scene::{Cell, Grid, Mark, Part, Piece, Scene, Sight, Text};
use parlor_protocol::{Action, Seat, View};

/// A legal action names the square that it goes `to`, and in a move of two steps the one that it comes `from`.
pub fn scene(view: &View, sight: &Sight<Action>) -> Option<Scene> {
    let view = view.to_value();
    let place = |name: &str| (name.as_bytes()[1] - b'1', name.as_bytes()[0] - b'a');
    let piece = |sign| match sign {
        '.' => None,
        'x' | 'o' => Some(Piece::Stone(Seat(if sign == 'x' { 1 } else { 2 }))),
        sign => Some(Piece::Sign(sign.into())),
    };
    let row = |row: &str| row.chars().map(|sign| Cell { piece: piece(sign), ..Cell::default() }).collect();
    let mut rows: Vec<Vec<Cell>> = view["board"].as_str()?.split(' ').map(row).collect();
    for action in &sight.legal {
        let fields = action.to_value();
        let (from, to) = (fields["from"].as_str(), fields["to"].as_str()?);
        let mut choice = sight.choice(format!("{}{to}", from.unwrap_or_default()), action.clone());
        choice.from = from.map(place);
        rows[usize::from(place(to).0)][usize::from(place(to).1)].choices.push(choice);
    }
    let (y, x) = place(view["marked"].as_str()?);
    rows[usize::from(y)][usize::from(x)].mark = Some(Mark::Last);
    let count = |stone| Text::from(view["board"].as_str().unwrap_or_default().matches(stone).count());
    let grid = Grid {
        rows,
        column_names: ('a'..='h').map(String::from).collect(),
        row_names: ('1'..='8').map(String::from).collect(),
        upright: false,
        scores: vec![count('x'), count('o')],
    };
    Some(Scene { parts: vec![Part::Grid(grid)], verb: "key.ok", ..Scene::default() })
}
