//! `parlor bot`: a program in any language plays, by reading a line for each turn and printing its move.

mod commentary;
mod lines;
mod mover;
mod patience;
mod player;
mod practice;
mod program;
mod prompts;

use std::time::Duration;

use parlor_protocol::request::{AnswerOffer, Join, Secret};
use parlor_protocol::{GameInfo, Level, Request};

use self::commentary::{Commentary, say};
use self::mover::Mover;
use self::player::{Player, RETRY};
use self::program::Program;
use crate::address::Invitation;
use crate::args::{BotOptions, FrontEnd};
use crate::connect::Connector;
use crate::failure::Failure;
use crate::net::challenge;
use crate::net::entering::new_token;
use crate::plan::Plan;
use crate::profile::Profile;
use crate::session::Session;
use crate::text::names::Names;
use crate::text::t;
use crate::{group, json, options};

pub async fn run(options: BotOptions, profile: &Profile) -> Result<(), Failure> {
    let plan = options.practise.clone().map(|game| plan(&options, game).checked()).transpose()?;
    if let (None, Some(name)) = (&plan, options.flags.0.keys().next()) {
        return Err(t!("bot.only_in_practice", option = options::flag(name)).into());
    }
    let limit = Duration::from_secs(options.move_seconds.unwrap_or(5));
    let mut mover = Mover::new(Program::start(options.program)?, options.simple, limit);
    if let Some(plan) = plan {
        return practice::run(&mut mover, plan, options.practice_rounds.unwrap_or(100)).await;
    }
    let mut player = join(Invitation::parse(&options.link.unwrap_or_default())?, profile).await?;
    loop {
        let room = player.next_room().await?;
        // A program is never asked about an offer, and whoever made it should not be left waiting.
        if room.open_offer().is_some() {
            player.ask(Request::AnswerOffer(AnswerOffer { accept: false })).await?;
            continue;
        }
        mover.answer(&mut player, &room).await?;
        let goes_on_by_itself = room.snapshot.group.is_some() && room.snapshot.fast;
        if room.may_ask_for_rematch() && !goes_on_by_itself {
            player.ask(Request::Rematch).await?;
        }
    }
}

/// As few seats as the game allows, so that one that can be played alone is played as in a race.
fn plan(options: &BotOptions, game: GameInfo) -> Plan {
    let (seats, level) =
        (options.seats.unwrap_or(game.min_seats), options.practice_level.unwrap_or(Level::Medium));
    let (seats, bots, options) = (Some(seats.into()), seats.saturating_sub(1), options.flags.clone());
    Plan { game: game.into(), seats, bots, level, private: true, fast: true, options, ..Plan::default() }
}

async fn join(invitation: Invitation, profile: &Profile) -> Result<Player, Failure> {
    // Whoever starts a bot has typed its link, so the password is meant for that server.
    let own =
        Profile { server: invitation.server.or(profile.server.clone()), folder: None, ..profile.clone() };
    let mut connector = Connector { profile: own, front_end: FrontEnd::Json, ..Connector::default() };
    let mut session = connector.own_server().await?;
    let (code, name) = (invitation.code, profile.name.clone().unwrap_or_else(|| "Bot".into()));
    let token = token(profile, &mut session, &code, &name).await;
    let join = Join { room: code.clone(), name: Some(name.clone()), token: Some(token) };
    while let Err(why) = connector.join(&mut session, join.clone()).await {
        if !why.is_passing() {
            return Err(why);
        }
        tokio::time::sleep(RETRY).await;
    }
    let mut player = Player { session, commentary: None, is_fresh: false };
    while player.session.is_busy() || player.session.has_backlog() {
        player.next().await?;
    }
    // The server numbers a name that is taken, and a group's leader may have changed it.
    let own = match (player.session.group(), player.session.room().map(|room| &room.snapshot)) {
        (Some(group), _) => group::own_name(group),
        (_, room) => room.and_then(|room| Some(Names::present(room).of(room.you?))),
    };
    say(&t!("bot.joined", name = own.unwrap_or(name), code = code));
    Ok(Player { commentary: Some(Commentary::default()), ..player })
}

/// The bot's secret in this room or group, which is kept so that the next run is the same player.
///
/// Each line of its file has a token and the address that it is good for. Any other address must prove that it knows it.
async fn token(profile: &Profile, session: &mut Session, code: &str, name: &str) -> Secret {
    let name = name.trim().to_lowercase();
    let name: String = name.bytes().take(96).map(|byte| format!("{byte:02x}")).collect();
    let file = format!("bots/{}-{code}-{name}", session.place.info.server);
    let (folder, here) = (profile.folder.as_ref(), session.place.target.address.clone());
    let kept = folder.and_then(|folder| folder.read(&file)).unwrap_or_default();
    let mut usable = None;
    for line in kept.lines().take(8) {
        let (token, address) = line.split_once(' ').unwrap_or((line, ""));
        let token = Secret(token.to_owned());
        let (request, check) = challenge(&here, code, &token);
        if address == here.web_url() || session.ask(&request).await.is_ok_and(|reply| check(&reply.message)) {
            usable = Some(token);
            break;
        }
    }
    let token = usable.unwrap_or_else(new_token);
    let line = format!("{} {}", token.0, here.web_url());
    let lines: Vec<&str> =
        [line.as_str()].into_iter().chain(kept.lines().filter(|old| *old != line)).collect();
    if folder.is_none_or(|folder| folder.write(&file, &lines.join("\n")).is_err()) {
        json::remark(&t!("bot.not_saved"));
    }
    token
}
