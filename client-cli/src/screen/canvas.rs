//! Puts text on the screen. All of it is made harmless, measured in cells, and cut to its area.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::command::Command;
use super::list::Item;
use crate::text::{self, width};

// Middle tones, which can be read on black and on white. The background is the terminal's own.
pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub const DIM: Style = Style::new().add_modifier(Modifier::DIM);
pub const ACCENT: Style = BOLD.fg(Color::Indexed(32));
pub const GREEN: Style = BOLD.fg(Color::Indexed(29));
pub const RED: Style = BOLD.fg(Color::Indexed(167));
pub const GOLD: Style = BOLD.fg(Color::Indexed(172));
pub const PICKED: Style = picked(ACCENT);

/// For a QR code, in two colours that no theme changes.
pub const BLACK_ON_WHITE: Style = PLAIN.fg(Color::Indexed(16)).bg(Color::Indexed(231));

pub const fn picked(style: Style) -> Style {
    style.add_modifier(Modifier::REVERSED).remove_modifier(Modifier::DIM)
}

/// Parts of an area. Whatever is asked for, the part lies within it, and may be empty.
pub trait Parts: Copy + Into<Rect> {
    fn part(self, x: usize, y: usize, width: usize, height: usize) -> Rect {
        let (x, y) = (x.min(self.w()), y.min(self.h()));
        let (width, height) = (width.min(self.w() - x), height.min(self.h() - y));
        Rect::new(self.into().x + x as u16, self.into().y + y as u16, width as u16, height as u16)
    }

    fn w(self) -> usize {
        self.into().width.into()
    }

    fn h(self) -> usize {
        self.into().height.into()
    }

    fn row(self, y: usize) -> Rect {
        self.part(0, y, self.w(), 1)
    }

    /// The first `rows`, and the rest.
    fn cut_top(self, rows: usize) -> (Rect, Rect) {
        (self.part(0, 0, self.w(), rows), self.part(0, rows, self.w(), self.h()))
    }

    /// The rest, and the last `rows`.
    fn cut_bottom(self, rows: usize) -> (Rect, Rect) {
        self.cut_top(self.h().saturating_sub(rows))
    }

    fn cut_left(self, columns: usize) -> (Rect, Rect) {
        (self.part(0, 0, columns, self.h()), self.part(columns, 0, self.w(), self.h()))
    }

    fn cut_right(self, columns: usize) -> (Rect, Rect) {
        self.cut_left(self.w().saturating_sub(columns))
    }

    fn middle(self, width: usize, height: usize) -> Rect {
        self.part(self.w().saturating_sub(width) / 2, self.h().saturating_sub(height) / 2, width, height)
    }

    /// So many columns of one width, side by side in the middle.
    fn slots(self, count: usize, width: usize) -> impl Iterator<Item = Rect> {
        let all = self.middle(count * width, self.h());
        (0..count).map(move |at| all.part(at * width, 0, width, all.h()))
    }
}

impl Parts for Rect {}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    /// What can be clicked, the topmost last.
    pub targets: Vec<(Rect, Command)>,
    pub cursor: Option<Position>,
    pub has_colour: bool,
}

impl Canvas<'_> {
    /// Writes from the left of a row, and gives what is left of it.
    pub fn put(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        if row.is_empty() {
            return row;
        }
        // Terminals differ on how wide this selector makes a sign, and the rest of the row would be out of place.
        let (text, style) =
            (text::printable(text).replace('\u{fe0f}', ""), style.remove_modifier(!style.add_modifier));
        let cut = text.width() > row.w();
        let (end, _) = self.buffer.set_stringn(row.x, row.y, text, row.w() - usize::from(cut), style);
        if cut {
            self.buffer.set_stringn(end, row.y, if text::is_ascii() { "~" } else { "…" }, 1, style);
        }
        row.cut_left(if cut { row.w() } else { usize::from(end - row.x) }).1
    }

    /// Like [`Self::put`], for several texts.
    pub fn put_all(&mut self, row: Rect, spans: &[(impl AsRef<str>, Style)]) -> Rect {
        spans.iter().fold(row, |rest, (text, style)| self.put(rest, text.as_ref(), *style))
    }

    /// Gives the cells that were written.
    pub fn centre(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        let area = row.middle(width(text), 1);
        self.put(area, text, style);
        area
    }

    /// Writes against the right of a row, and gives what is left of it.
    pub fn right(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        let (rest, area) = row.cut_right(width(text));
        self.put(area, text, style);
        rest
    }

    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn on_click(&mut self, area: Rect, target: Command) {
        self.targets.push((area, target));
    }

    /// An empty box with rounded corners.
    pub fn frame(&mut self, area: Rect, style: Style) -> Rect {
        Clear.render(area, self.buffer);
        // A wide character that begins just left of the box would reach over its edge.
        for y in area.top()..area.bottom() {
            let left = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = left.filter(|cell| cell.symbol().width() > 1) {
                cell.set_symbol(" ");
            }
        }
        Block::bordered().border_type(BorderType::Rounded).border_style(style).render(area, self.buffer);
        area.inner(Margin::new(1, 1))
    }

    /// A box with a title. Gives its inside, less a margin left and right.
    pub fn panel(&mut self, area: Rect, title: &str, active: bool) -> Rect {
        let inside = self.frame(area, if active { ACCENT.remove_modifier(Modifier::BOLD) } else { DIM });
        if !title.is_empty() {
            self.put(
                area.part(1, 0, inside.w(), 1),
                &format!(" {title} "),
                if active { ACCENT } else { BOLD },
            );
        }
        inside.inner(Margin::new(1, 0))
    }

    /// Writes lines from the top of an area, and gives what is left below them.
    pub fn lines(&mut self, area: Rect, lines: &[String], style: Style, centred: bool) -> Rect {
        for (y, line) in lines.iter().enumerate() {
            self.put(if centred { area.row(y).middle(width(line), 1) } else { area.row(y) }, line, style);
        }
        area.cut_top(lines.len()).1
    }

    /// Like [`Self::lines`], for a text that is wrapped.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style, centred: bool) -> Rect {
        self.lines(area, &text::wrap(text, area.w()), style, centred)
    }

    /// The rows that are in sight, scrolled to show the `cursor`, which is marked if the list `is_active`.
    pub fn list(&mut self, area: Rect, items: &[Item], cursor: usize, is_active: bool) {
        let widest = |at| {
            items.iter().filter_map(|item| item.cells.get(at)).map(|cell: &(String, _)| width(&cell.0)).max()
        };
        let widths: Vec<_> = (0..).map_while(|at: usize| widest(at)).collect();
        for (index, row) in visible(area, items.len(), cursor) {
            let Item { cells, notes, command, .. } = &items[index];
            let mut rest =
                notes.iter().fold(row, |rest, (note, style)| self.right(rest, &format!(" {note}"), *style));
            for ((cell, style), width) in cells.iter().zip(&widths) {
                self.put(rest, cell, *style);
                rest = rest.cut_left(width + 1).1;
            }
            self.on_click(row, command.clone());
            if is_active && index == cursor {
                self.tint(row, PICKED);
            }
        }
    }

    /// Lines from the top of an area, scrolled down by so many, with an arrow if there are more.
    pub fn scrolled(&mut self, area: Rect, lines: &[String], by: usize) {
        let first = by.min(lines.len().saturating_sub(area.h()));
        self.lines(area, &lines[first..], PLAIN, false);
        if first + area.h() < lines.len() {
            self.right(area.cut_bottom(1).1, "↓", ACCENT);
        }
    }

    /// A line that is being typed: its end stays in sight, with the terminal's cursor after it.
    pub fn field(&mut self, row: Rect, text: &str, masked: bool) {
        let mut shown = if masked { "•".repeat(text.graphemes(true).count()) } else { text.to_owned() };
        while !shown.is_empty() && width(&shown) >= row.w() {
            shown.remove(0);
        }
        let rest = self.put(row, &shown, BOLD);
        self.cursor = (!rest.is_empty()).then(|| rest.as_position());
    }

    /// One of several, side by side in the middle of a row. The first ones give way to the current one.
    pub fn tabs(&mut self, row: Rect, mut tabs: Vec<(String, bool, Command)>) {
        let gap = usize::from(tabs.iter().map(|tab| width(&tab.0) + 3).sum::<usize>() <= row.w() + 1);
        let total =
            |tabs: &[(String, bool, Command)]| tabs.iter().map(|tab| width(&tab.0) + 2 + gap).sum::<usize>();
        while tabs
            .iter()
            .position(|tab| tab.1)
            .is_some_and(|at| at > 0 && total(&tabs[..=at]) > row.w() + gap)
        {
            tabs.remove(0);
        }
        let mut rest = row.middle(total(&tabs).saturating_sub(gap), 1);
        for (label, current, command) in tabs {
            let (area, after) = rest.cut_left(width(&label) + 2);
            self.put(area, &format!(" {label} "), if current { PICKED } else { PLAIN });
            self.on_click(area, command);
            rest = after.cut_left(gap).1;
        }
    }
}

/// The rows of a list that are in sight, scrolled to show the cursor: each one's index and place.
pub fn visible(area: Rect, rows: usize, cursor: usize) -> impl Iterator<Item = (usize, Rect)> {
    let first = cursor.saturating_sub(area.h() / 2).min(rows.saturating_sub(area.h()));
    (first..rows).take(area.h()).map(move |index| (index, area.row(index - first)))
}
