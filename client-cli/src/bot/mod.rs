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

use parlor_protocol::request::{Join, JoinGroup, Secret};
use parlor_protocol::{ErrorCode, Kind, Level, Request, Snapshot, Status};

use self::commentary::{Commentary, say};
use self::mover::Mover;
use self::player::Player;
use self::program::Program;
use crate::address::Invitation;
use crate::args::BotOptions;
use crate::failure::Failure;
use crate::net::{Session, Target, challenge, namesake, new_token};
use crate::plan::Plan;
use crate::profile::Profile;
use crate::text::{Texts, t};
use crate::{games, json, options};

pub async fn run(options: BotOptions, profile: &Profile, texts: Texts) -> Result<(), Failure> {
    let plan = options.practise.map(|kind| plan(&options, kind, texts)).transpose()?;
    if let (None, Some(name)) = (&plan, options.flags.0.keys().next()) {
        return Err(Failure::Bot(t!(texts, "bot.only_in_practice", option = options::flag(name))));
    }
    let limit = Duration::from_secs(options.move_seconds.unwrap_or(5));
    let mut mover = Mover::new(Program::start(options.program, texts)?, options.simple, limit, texts);
    if let Some(plan) = plan {
        return practice::run(&mut mover, plan, options.practice_rounds.unwrap_or(100), texts).await;
    }
    let mut player = join(Invitation::parse(&options.link.unwrap_or_default())?, profile, texts).await?;
    player.commentary = Some(Commentary::new(texts));
    loop {
        let room = player.next_snapshot().await?;
        mover.answer(&mut player, &room).await?;
        if awaits_rematch(&room) {
            player.ask(&Request::Rematch).await?;
        }
    }
}

fn awaits_rematch(room: &Snapshot) -> bool {
    let seat = room.you.and_then(|you| room.seats.get(you.index())?.as_ref());
    let goes_on_by_itself = room.group.is_some() && room.fast;
    room.status == Status::Finished
        && seat.is_some_and(|seat| !seat.rematch)
        && !goes_on_by_itself
        && room.rounds != Some(room.round)
}

/// As few seats as the game allows, so that hangman is played alone, as in a race.
fn plan(options: &BotOptions, kind: Kind, texts: Texts) -> Result<Plan, Failure> {
    let game = games::offered(None).into_iter().find(|game| game.kind == kind).unwrap_or_default();
    let seats = options.seats.unwrap_or(game.min_seats);
    let plan = Plan {
        game,
        seats: Some(seats.into()),
        bots: seats.saturating_sub(1),
        level: options.practice_level.unwrap_or(Level::Medium),
        private: true,
        fast: true,
        options: options.flags.0.clone(),
        language: Some(texts.language),
        ..Plan::default()
    };
    match plan.foreign_option() {
        Some(name) => {
            Err(Failure::ForeignOption { option: format!("--{}", options::flag(name)), game: kind })
        }
        None => Ok(plan),
    }
}

async fn join(invitation: Invitation, profile: &Profile, texts: Texts) -> Result<Player, Failure> {
    // Whoever starts a bot has typed its link, so the password is meant for that server.
    let address = invitation.server.unwrap_or_else(|| profile.own_server());
    let target = Target { password: profile.password.clone(), ..Target::new(address) };
    let mut session = Session::connect(target, None).await?;
    let (code, name) = (invitation.code, profile.name.clone().unwrap_or_else(|| "Bot".into()));
    let token = token(profile, &mut session, &code, &name, texts).await;
    let mut player = Player::new(session, texts);

    let room = Join { room: code.clone(), name: Some(name.clone()), token: Some(token.clone()) };
    let mut group = JoinGroup { group: code.clone(), name: name.clone(), token: Some(token), again: None };
    // Many keep the default name, so it says nothing of who this is.
    group.again = profile.name.is_none().then_some(false);
    let mut refusal = player.ask(&Request::Join(room)).await?;
    if refusal.as_ref().is_some_and(|refusal| refusal.code == ErrorCode::IsAGroup) {
        refusal = player.ask(&Request::JoinGroup(group.clone())).await?;
    }
    if let Some(again) = refusal.as_ref().and_then(namesake) {
        group.again = Some(again);
        refusal = player.ask(&Request::JoinGroup(group)).await?;
    }
    if let Some(refusal) = refusal.filter(|refusal| refusal.code != ErrorCode::NeedsApproval) {
        return Err(Failure::Refused(refusal));
    }
    say(texts, &t!(texts, "bot.joined", name = player.own_name().await?.unwrap_or(name), code = code));
    Ok(player)
}

/// The bot's secret in this room or group, which is kept so that the next run is the same player.
///
/// Each line of its file has a token and the address that it is good for. Any other address must prove that it knows it.
async fn token(profile: &Profile, session: &mut Session, code: &str, name: &str, texts: Texts) -> Secret {
    let name: String =
        name.trim().to_lowercase().bytes().take(96).map(|byte| format!("{byte:02x}")).collect();
    let (file, folder) =
        (format!("bots/{}-{code}-{name}", session.place.info.server), profile.folder.as_ref());
    let (kept, here) =
        (folder.and_then(|folder| folder.read(&file)).unwrap_or_default(), session.place.address.clone());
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
        json::remark(texts, &t!(texts, "bot.not_saved"));
    }
    token
}
