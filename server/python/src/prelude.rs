//! Picks the definitions that a program needs from the Python files in `prelude/`, and hides their names from it.
//!
//! A definition's name says what it is: `builtin__zip` is a global of every program, `random__choice` belongs to a
//! module, `method__bit_length` is a method that monty lacks, and any other is for the rewriter or the prelude. Each
//! gets the prefix `_P_`, and so do monty's built-ins where the prelude uses them. A program may thus have its own
//! `list` or `name`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub const PREFIX: &str = "_P_";

/// A variable may only use what is defined above it.
const FILES: &[&str] = &[
    include_str!("prelude/host.py"),
    include_str!("prelude/game.py"),
    include_str!("prelude/bot.py"),
    include_str!("prelude/chance.py"),
    include_str!("prelude/classes.py"),
    include_str!("prelude/records.py"),
    include_str!("prelude/operators.py"),
    include_str!("prelude/iterators.py"),
    include_str!("prelude/sets.py"),
    include_str!("prelude/texts.py"),
    include_str!("prelude/sums.py"),
    include_str!("prelude/modules.py"),
    include_str!("prelude/library.py"),
];

const NATIVE: &str = "abs all any bin bool chr dict divmod enumerate filter float frozenset getattr hasattr hash hex \
    id int isinstance iter len list map max min next object oct ord pow print range repr reversed round set setattr \
    slice sorted str sum tuple type zip \
    AttributeError IndexError NameError RuntimeError StopIteration SyntaxError SystemExit TimeoutError TypeError ValueError";

/// By name: the place among all definitions, and the text.
static DEFINITIONS: LazyLock<BTreeMap<&str, (usize, &str)>> = LazyLock::new(|| {
    let mut definitions = BTreeMap::new();
    for file in FILES {
        let (mut open, mut offset) = (None, 0);
        for line in file.split_inclusive('\n').chain(["#"]) {
            if !line.starts_with([' ', '\n', '\r', ')', ']', '}']) {
                if let Some((name, start)) = open.take() {
                    definitions.insert(name, (definitions.len(), &file[start..offset]));
                }
                let head = line.trim_start_matches("def ").trim_start_matches("class ");
                let name = head.split(|c| !is_in_word(c)).next();
                open =
                    name.filter(|name| !matches!(*name, "" | "from" | "import")).map(|name| (name, offset));
            }
            offset += line.len();
        }
    }
    definitions
});

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn defines(name: &str) -> bool {
    DEFINITIONS.contains_key(name)
}

/// What the prelude defines for a module, or for `builtin`.
pub fn members(module: &str) -> impl Iterator<Item = &'static str> {
    DEFINITIONS.keys().filter_map(move |name| name.strip_prefix(module)?.strip_prefix("__"))
}

pub fn builtin_names<'a>() -> impl Iterator<Item = &'a str> {
    NATIVE
        .split(' ')
        .chain(members("builtin"))
        .chain(["True", "False", "None"])
        .map(|name| -> &'a str { name })
}

/// The definitions that `code` uses, directly or not.
pub fn needed_by(code: &str) -> String {
    let natives: BTreeSet<&str> = NATIVE.split(' ').collect();
    let mut wanted: Vec<&str> =
        code.split(PREFIX).skip(1).filter_map(|it| it.split(|c| !is_in_word(c)).next()).collect();
    let (mut seen, mut aliases, mut chosen) = (BTreeSet::new(), String::new(), BTreeMap::new());
    while let Some(name) = wanted.pop() {
        if !seen.insert(name) {
            continue;
        }
        if let Some((place, text)) = DEFINITIONS.get(name) {
            let is_hidden = |word: &str| defines(word) || natives.contains(word);
            chosen.insert(place, with_prefixes(text, is_hidden, &mut wanted));
        } else if natives.contains(name) {
            aliases += &format!("{PREFIX}{name} = {name}\n");
        }
    }
    aliases + &chosen.into_values().collect::<String>()
}

/// Leaves out comments. The prelude writes its strings in double quotes, with braces only around expressions.
fn with_prefixes<'a>(text: &'a str, is_hidden: impl Fn(&str) -> bool, used: &mut Vec<&'a str>) -> String {
    let mut result = String::new();
    for line in text.lines().filter(|line| !matches!(line.trim_start().chars().next(), None | Some('#'))) {
        let (mut in_string, mut in_braces) = (false, false);
        for piece in line.split_inclusive(|c| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            if !word.is_empty() && (!in_string || in_braces) && !result.ends_with('.') && is_hidden(word) {
                result += PREFIX;
                used.push(word);
            }
            result += piece;
            match &piece[word.len()..] {
                "\"" => in_string = !in_string,
                "{" | "}" => in_braces = in_string && piece.ends_with('{'),
                _ => {}
            }
        }
        result.push('\n');
    }
    result
}

/// A message or a function's name, without what the prelude and the rewriter have put in front of names.
pub fn plain(text: &str) -> String {
    let mut pieces = text.split(PREFIX);
    let first = pieces.next().unwrap_or_default();
    let bare = pieces.map(|piece| match piece.split_once("__") {
        Some((kind, rest)) if kind.chars().all(is_in_word) => rest,
        _ => piece,
    });
    [first].into_iter().chain(bare).collect()
}
