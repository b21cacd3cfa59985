//! Puts text on the screen. All of it is made harmless, measured in cells, and cut to its area.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::text::Span;
use ratatui::widgets::{Block, Clear, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::command::Command;
use crate::text;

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
    style.add_modifier(Modifier::REVERSED)
}

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Parts of an area. Whatever is asked for, the part lies within it, and may be empty.
pub trait Parts: Copy + Into<Rect> {
    fn part(self, x: usize, y: usize, width: usize, height: usize) -> Rect {
        let (x, y) = (x.min(self.w()), y.min(self.h()));
        let (width, height) = (width.min(self.w() - x), height.min(self.h() - y));
        Rect {
            x: self.into().x + x as u16,
            y: self.into().y + y as u16,
            width: width as u16,
            height: height as u16,
        }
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
}

impl Parts for Rect {}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub colour: bool,
    /// What can be clicked, the topmost last.
    pub targets: Vec<(Rect, Command)>,
    pub cursor: Option<Position>,
}

impl Canvas<'_> {
    fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style { fg: None, bg: None, ..style } }
    }

    pub fn width(&self, text: &str) -> usize {
        text::printable(text).width()
    }

    pub fn widest(&self, texts: impl Iterator<Item = String>) -> usize {
        texts.map(|text| self.width(&text)).max().unwrap_or(0)
    }

    /// Writes from the left of a row, and gives what is left of it.
    pub fn put(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        if row.is_empty() {
            return row;
        }
        let (text, style) = (text::printable(text), self.style(style));
        let cut = text.width() > row.w();
        let (end, _) = self.buffer.set_stringn(row.x, row.y, text, row.w() - usize::from(cut), style);
        if cut {
            self.buffer.set_stringn(end, row.y, if text::is_ascii() { "~" } else { "…" }, 1, style);
        }
        row.cut_left(if cut { row.w() } else { usize::from(end - row.x) }).1
    }

    /// Gives the cells that were written.
    pub fn centre(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        let area = row.middle(self.width(text), 1);
        self.put(area, text, style);
        area
    }

    /// Writes against the right of a row, and gives what is left of it.
    pub fn right(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        let (rest, area) = row.cut_right(self.width(text));
        self.put(area, text, style);
        rest
    }

    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, self.style(style));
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
        let set = if text::is_ascii() { ASCII_BORDER } else { border::ROUNDED };
        Block::bordered().border_set(set).border_style(self.style(style)).render(area, self.buffer);
        area.part(1, 1, area.w().saturating_sub(2), area.h().saturating_sub(2))
    }

    /// A box with a title. Gives its inside, less a margin left and right.
    pub fn panel(&mut self, area: Rect, title: &str, active: bool) -> Rect {
        let inside = self.frame(area, if active { ACCENT.remove_modifier(Modifier::BOLD) } else { DIM });
        if !title.is_empty() {
            let style = if active { ACCENT } else { BOLD }.remove_modifier(Modifier::DIM);
            self.put(area.part(1, 0, inside.w(), 1), &format!(" {title} "), style);
        }
        inside.part(1, 0, inside.w().saturating_sub(2), inside.h())
    }

    /// Breaks text into lines at spaces, and within a word that is longer than a line.
    pub fn wrap(&self, text: &str, width: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.split('\n') {
            let (mut line, paragraph) = (String::new(), text::printable(paragraph));
            // One that fits keeps its indent.
            for word in paragraph.splitn(if paragraph.width() <= width { 1 } else { usize::MAX }, ' ') {
                if !line.is_empty() && line.width() + 1 + word.width() > width {
                    lines.push(std::mem::take(&mut line));
                } else if !line.is_empty() {
                    line.push(' ');
                }
                for letter in Span::raw(word).styled_graphemes(PLAIN) {
                    if !line.is_empty() && line.width() + letter.symbol.width() > width {
                        lines.push(std::mem::take(&mut line));
                    }
                    line += letter.symbol;
                }
            }
            lines.push(line);
        }
        lines
    }

    /// Writes wrapped text from the top of an area, and gives what is left below it.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style, centred: bool) -> Rect {
        let lines = self.wrap(text, area.w());
        for (y, line) in lines.iter().enumerate() {
            if centred {
                self.centre(area.row(y), line, style)
            } else {
                self.put(area.row(y), line, style)
            };
        }
        area.cut_top(lines.len()).1
    }

    /// Lines from the top of an area, scrolled down by so many, with an arrow if there are more.
    pub fn scrolled(&mut self, area: Rect, lines: &[String], by: usize) {
        let first = by.min(lines.len().saturating_sub(area.h()));
        lines
            .iter()
            .skip(first)
            .take(area.h())
            .enumerate()
            .for_each(|(y, line)| _ = self.put(area.row(y), line, PLAIN));
        if first + area.h() < lines.len() {
            self.right(area.cut_bottom(1).1, "↓", ACCENT);
        }
    }

    /// A line that is being typed: its end stays in sight, with the terminal's cursor after it.
    pub fn field(&mut self, row: Rect, text: &str, masked: bool) {
        let mut shown = if masked { "•".repeat(text.graphemes(true).count()) } else { text.to_owned() };
        while !shown.is_empty() && self.width(&shown) >= row.w() {
            shown.remove(0);
        }
        let rest = self.put(row, &shown, BOLD);
        self.cursor = (!rest.is_empty()).then(|| rest.as_position());
    }

    /// One of several, side by side in the middle of a row. The first ones give way to the current one.
    pub fn tabs(&mut self, row: Rect, mut tabs: Vec<(String, bool, Command)>) {
        let total = |tabs: &[(String, bool, Command)]| {
            tabs.iter().map(|(label, ..)| self.width(label) + 3).sum::<usize>()
        };
        while tabs.iter().position(|tab| tab.1).is_some_and(|at| at > 0 && total(&tabs[..=at]) > row.w() + 1)
        {
            tabs.remove(0);
        }
        let mut rest = row.middle(total(&tabs).saturating_sub(1), 1);
        for (label, current, command) in tabs {
            let (area, after) = rest.cut_left(self.width(&label) + 2);
            self.put(area, &format!(" {label} "), if current { PICKED } else { PLAIN });
            self.on_click(area, command);
            rest = after.cut_left(1).1;
        }
    }
}

/// The rows of a list that are in sight, scrolled to show the cursor: each one's index and place.
pub fn visible(area: Rect, rows: usize, cursor: usize) -> impl Iterator<Item = (usize, Rect)> {
    let first = cursor.saturating_sub(area.h() / 2).min(rows.saturating_sub(area.h()));
    (first..rows).take(area.h()).map(move |index| (index, area.row(index - first)))
}
