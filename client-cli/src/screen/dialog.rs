//! The boxes that open over a screen: the rules, a question to type an answer to, or a choice.

use parlor_protocol::{Kind, Offered, Request, Setup, group};

use super::command::Command;
use super::list::Item;
use crate::group::lists;
use crate::plan::Entry;
use crate::session::{Room, Session};
use crate::text::names::{self, Names};
use crate::text::{self, t};
use crate::{games, options, script};

#[derive(Debug, Clone, PartialEq)]
pub enum Dialog {
    Rules(Kind),
    /// Lines to read, scrolled down by so many.
    Text(String, usize),
    /// A question, and what has been typed.
    Ask(String, Field, String),
    /// A question, its answers, and the cursor.
    Choose(String, Vec<Item>, usize),
}

/// What a typed answer is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    Name,
    Invitation,
    Server,
    /// What follows this verb of a group's; with none, a whole command.
    Command(&'static str),
    /// The task that is under way has asked.
    Answer,
    Secret,
}

fn yes(label: &str, command: Command) -> Item {
    Item::keyed(text::yes_or_no(true).chars().next().unwrap_or('y'), t!(label), command)
}

pub fn numbered(entries: impl IntoIterator<Item = (String, Command)>) -> Vec<Item> {
    let keys = keys().map(Some).chain(std::iter::repeat(None));
    let item = |((label, command), key): (_, Option<char>)| Item {
        key,
        ..Item::keyed(key.unwrap_or(' '), label, command)
    };
    entries.into_iter().zip(keys).map(item).collect()
}

/// They end before the `n` of "no".
fn keys() -> impl Iterator<Item = char> {
    ('1'..='9').chain('a'..'n')
}

impl Dialog {
    /// `question` is a catalogue key.
    pub fn ask(question: &str, field: Field, typed: Option<String>) -> Self {
        Self::Ask(t!(question), field, typed.unwrap_or_default())
    }

    /// The cursor starts on doing nothing, so that Enter pressed twice does no harm.
    pub fn cautious(text: String, choices: impl IntoIterator<Item = Item>) -> Self {
        let cancel = Item::keyed('n', t!("dialog.cancel"), Command::Back);
        Self::Choose(text, [cancel].into_iter().chain(choices).collect(), 0)
    }

    /// A script has its own, and no tab among the built-in games'.
    pub fn rules(setup: &Setup) -> Self {
        if !script::is_script(setup.kind()) {
            return Self::Rules(setup.kind());
        }
        Self::Text(format!("{}\n\n{}", options::title(setup), options::explain("rules", setup)), 0)
    }

    pub fn quick(kinds: &[Kind]) -> Self {
        let games = kinds.iter().map(|kind| (text::game(*kind), Command::enter(Entry::Quick(*kind))));
        Self::Choose(t!("dialog.quick"), numbered(games), 0)
    }

    /// Asks for a contest's format, and then for its game.
    pub fn contest(session: &Session) -> Self {
        let games = games::playable(Some(&session.place.info));
        let next = |format| {
            let start = |game: &games::Game| {
                (game.title(), Command::Typed(format!("start {format} {}", game.name())))
            };
            let games = games
                .iter()
                .filter(|game| game.min_seats > 1 || (game.script.is_some() && game.max_seats > 1))
                .filter(|game| format != "knockout" || game.min_seats <= 2)
                .map(start);
            match format {
                "race" => Command::Open(Self::race(session)),
                _ => Command::Open(Self::Choose(t!("group.which_game"), numbered(games), 0)),
            }
        };
        let field = session.group().and_then(crate::group::describe::field).map(|field| field + "\n");
        let formats =
            ["league", "swiss", "race", "knockout"].map(|it| (t!(&format!("command.format.{it}")), next(it)));
        Self::Choose(field.unwrap_or_default() + &t!("group.which_format"), numbered(formats), 0)
    }

    /// Asks for a race's game and pace, and then for its list if the group has several.
    fn race(session: &Session) -> Self {
        let all = session.group().map_or(&[][..], |group| &group.lists);
        let start = |line: String| {
            let with =
                |list| (lists::line(list), Command::Typed(format!("{line} list={}", lists::title(list))));
            let which = Self::Choose(t!("lists.which"), numbered(all.iter().map(with)), 0);
            if all.len() > 1 { Command::Open(which) } else { Command::Typed(line) }
        };
        let mut offered = games::playable(Some(&session.place.info));
        offered.retain(|game| game.min_seats == 1);
        offered.sort_by_key(|game| !games::is_quiz(game));
        let ways = offered.iter().flat_map(|game| {
            let paces = [("group.pace_own", ""), ("group.pace_together", " pace=together")];
            paces.into_iter().take(1 + usize::from(games::is_quiz(game))).map(|(label, pace)| {
                (t!(label, game = game.title()), start(format!("start race {}{pace}", game.name())))
            })
        });
        Self::Choose(t!("group.which_game"), numbered(ways), 0)
    }

    /// Each choice is a catalogue key, and a command as it is typed after a slash.
    pub fn commands(text: String, choices: [(&str, &str); 2]) -> Self {
        Self::cautious(text, numbered(choices.map(|(label, line)| (t!(label), Command::Typed(line.into())))))
    }

    /// `label` is the catalogue key for yes.
    pub fn sure(text: String, label: &str, command: Command) -> Self {
        Self::cautious(text, [yes(label, command)])
    }

    pub fn leave_group(group: &group::Snapshot) -> Self {
        let leave = |undo| Command::Send(crate::group::leave(undo));
        let mut choices = vec![Item::keyed('x', t!("group.quit"), Command::Quit)];
        choices.extend(group.you.map(|_| Item::keyed('u', t!("group.undo"), leave(true))));
        choices.extend((group.you.is_some() || !group.leader).then(|| yes("group.leave", leave(false))));
        Self::cautious(t!("group.ask_leave"), choices)
    }

    pub fn kick(Room { snapshot: room, .. }: &Room) -> Self {
        let others = names::taken(room).filter(|(seat, holder)| Some(*seat) != room.you && !holder.left);
        let choices = others.filter_map(|(seat, _)| {
            let (key, name) = (keys().nth(seat.index())?, Names::present(room).of(seat));
            Some(Item::keyed(key, name, Command::Typed(format!("kick {seat}"))))
        });
        Self::cautious(t!("dialog.kick"), choices)
    }

    /// The answers to an offer, or else what the player may offer; `None` if they cannot even resign.
    pub fn offers(room: &Room) -> Option<Self> {
        if let Some(offer) = room.open_offer() {
            return Some(Self::commands(
                room.tell_offer(offer),
                [("offer.accept", "accept"), ("offer.decline", "decline")],
            ));
        }
        let may = |what| room.snapshot.may_offer.contains(&what);
        // Each keeps its digit, whichever of the others are there.
        let all = [
            ('1', "offer.resign", "resign", true),
            ('2', "offer.draw", "draw", may(Offered::Draw)),
            ('3', "offer.undo", "takeback", may(Offered::Undo)),
        ];
        let item =
            |(key, label, line, _): (_, _, &str, _)| Item::keyed(key, t!(label), Command::Typed(line.into()));
        room.may_resign()
            .then(|| Self::cautious(t!("dialog.offers"), all.into_iter().filter(|it| it.3).map(item)))
    }

    pub fn leave(session: &Session, has_guests: bool) -> Self {
        let text = match session.room() {
            _ if session.place.venue.is_local() => "dialog.leave_local",
            Some(room) if room.is_playing() && !games::has_stand_ins(room.snapshot.kind) => {
                "dialog.leave_round_lost"
            }
            Some(room) if room.is_playing() => "dialog.leave_round",
            _ => "dialog.leave_room",
        };
        let quit = if session.way_back().is_some() { "dialog.keep_seat" } else { "dialog.quit" };
        // This dialog is question enough, unless quitting would end other people's games too.
        let command = if has_guests { Command::Quit } else { Command::QuitNow };
        Self::cautious(t!(text), [yes("dialog.leave", Command::Leave), Item::keyed('x', t!(quit), command)])
    }

    pub fn leads_to(&self, command: &Command) -> bool {
        matches!(self, Self::Choose(_, items, _) if items.iter().any(|item| item.command == *command))
    }

    pub fn is_about_the_round(&self) -> bool {
        let [resign, accept] = ["resign", "accept"].map(|line| Command::Typed(line.into()));
        [resign, accept, Command::Send(Request::Resign)].iter().any(|command| self.leads_to(command))
    }
}
