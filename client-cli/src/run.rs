//! Carries out each command with the front end that fits.

use std::io::{self, Write};

use parlor_protocol::Request;
use parlor_protocol::request::{self, Secret};
use serde_json::json;

use crate::args::{Args, Command, FrontEnd};
use crate::failure::Failure;
use crate::line::{self, Console, listings, questions};
use crate::net::{Address, Hosted, Invitation, Session, StateFolder, Target, discovery, hot_seat};
use crate::plan::{Entry, Plan};
use crate::reach::{Profile, Reach};
use crate::screen::{self, Start};
use crate::text::{Words, t};
use crate::{json, usage};

pub async fn run(args: Args, words: Words) -> Result<(), Failure> {
    let front_end = args.front_end();
    let given = |text: Option<String>| text.filter(|text| !text.is_empty());
    let profile = Profile {
        server: given(args.server).map(|text| Address::parse(&text)).transpose()?,
        password: given(args.password).map(Secret),
        // Long enough for the server to say what is wrong with it, and short enough to be sent.
        name: given(args.name).map(|name| name.chars().take(1000).collect()),
        folder: StateFolder::of_user(),
    };
    let mut console = Console::new(words);
    let mut reach = Reach { profile: &profile, front_end, console: &mut console };
    match args.command {
        None => home(reach).await,
        Some(Command::Create(options)) => open(reach, Entry::Create(options.plan(words)?)).await,
        Some(Command::Quick { game }) => open(reach, Entry::Quick(game.0)).await,
        Some(Command::Join { code }) => follow(reach, &code, Entry::Join).await,
        Some(Command::Watch { code }) => follow(reach, &code, Entry::Watch).await,
        Some(Command::Resume { code }) => {
            let code = (!code.is_empty()).then(|| Invitation::parse(&code.concat())).transpose()?;
            let session = reach.resume(code.as_ref().map(|invitation| invitation.code.as_str())).await?;
            play(reach, session, None, 0).await
        }
        Some(Command::Host { options, listen, no_announce }) => {
            let plan = options.plan(words)?;
            let server = Hosted::public(listen, profile.password.clone(), !no_announce).await?;
            let (mut session, bots) = (server.connect().await?, plan.bots);
            session.enter(&Entry::Create(plan), profile.name.clone()).await?;
            if front_end != FrontEnd::Screen {
                reach.remark(&t!(words, "host.started"));
            }
            play(reach, session, Some(server), bots).await
        }
        Some(Command::Local(options)) => local(reach, options.plan(words)?).await,
        Some(Command::List) => look_up(reach, Request::List).await,
        Some(Command::Results { game, limit, before }) => {
            let mut results = request::Results::default();
            (results.kind, results.limit, results.before) = (game.map(|game| game.0), limit, before);
            look_up(reach, Request::Results(results)).await
        }
        Some(Command::Replay { id }) => look_up(reach, Request::Replay(request::Replay::new(id))).await,
        Some(Command::Leaderboard { game }) => {
            look_up(reach, Request::Leaderboard(request::Leaderboard::new(game.0))).await
        }
        Some(Command::Discover) => discover(reach).await,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut usage::command(words), "parlor", &mut script);
            let _ = io::stdout().write_all(&script);
            Ok(())
        }
    }
}

async fn full_screen(reach: Reach<'_>, start: Start) -> Result<(), Failure> {
    reach.console.release();
    let farewell = screen::run(reach.console.words, reach.profile.clone(), start).await?;
    reach.console.say_all(farewell);
    Ok(())
}

async fn home(mut reach: Reach<'_>) -> Result<(), Failure> {
    let words = reach.console.words;
    match reach.front_end {
        FrontEnd::Screen => full_screen(reach, Start::Home).await,
        FrontEnd::Json => json::relay(words, reach.own_server().await?, false).await,
        FrontEnd::Line => {
            reach.console.say(usage::command(words).render_help().to_string().trim_end());
            Ok(())
        }
    }
}

async fn open(mut reach: Reach<'_>, entry: Entry) -> Result<(), Failure> {
    let session = reach.enter(Target::new(reach.profile.own_server()), &entry).await?;
    play(reach, session, None, if let Entry::Create(plan) = entry { plan.bots } else { 0 }).await
}

async fn follow(mut reach: Reach<'_>, code: &[String], entry: fn(String) -> Entry) -> Result<(), Failure> {
    let invitation = Invitation::parse(&code.concat())?;
    let entry = entry(invitation.code.clone());
    let session = reach.follow(invitation, &entry).await?;
    play(reach, session, None, 0).await
}

/// Keeps `server` running for as long as the player stays.
async fn play(reach: Reach<'_>, session: Session, server: Option<Hosted>, bots: u8) -> Result<(), Failure> {
    match reach.front_end {
        FrontEnd::Screen => full_screen(reach, Start::Room(Box::new(session), server)).await,
        FrontEnd::Line => line::play(reach.console, session, bots).await,
        FrontEnd::Json => json::relay(reach.console.words, session, true).await,
    }
}

async fn local(reach: Reach<'_>, mut plan: Plan) -> Result<(), Failure> {
    if reach.front_end == FrontEnd::Json {
        return Err(Failure::NoJsonForm);
    }
    // The server judges the options before anyone has typed a name.
    let server = Hosted::private().await?;
    server.connect().await?.ask(&plan.create(reach.profile.name.clone())).await?;
    if reach.front_end == FrontEnd::Screen {
        drop(server);
        return full_screen(reach, Start::Local(plan)).await;
    }
    let names = match questions::players(reach.console, &mut plan, reach.profile.name.clone()).await {
        Err(Failure::Cancelled) => return Ok(()),
        names => names?,
    };
    let session = hot_seat::open(&server, &plan, &names).await?;
    play(reach, session, Some(server), plan.bots).await
}

async fn look_up(mut reach: Reach<'_>, request: Request) -> Result<(), Failure> {
    let mut session = reach.own_server().await?;
    let reply = session.ask(&request).await?;
    match (reach.front_end, reply.message) {
        (FrontEnd::Json, _) => json::print_reply(reply.json),
        (FrontEnd::Screen, parlor_protocol::Message::Replay(round)) => {
            return full_screen(reach, Start::Replay(Box::new(session), round)).await;
        }
        (_, message) => {
            let lines = listings::of(reach.console.words, &message);
            reach.console.say_all(lines.ok_or(Failure::NotParlor(session.place.address))?);
        }
    }
    Ok(())
}

async fn discover(reach: Reach<'_>) -> Result<(), Failure> {
    let servers = discovery::search().await;
    if servers.is_empty() {
        return Err(Failure::NoneDiscovered);
    }
    match reach.front_end {
        FrontEnd::Json => _ = json::print(&json!({ "type": "servers", "servers": servers })),
        _ => reach.console.say_all(listings::servers(reach.console.words, &servers)),
    }
    Ok(())
}
