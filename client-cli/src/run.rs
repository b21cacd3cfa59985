//! Carries out each command with the front end that fits.

use std::io::{self, Write};

use parlor_protocol::request::{self, Secret};
use parlor_protocol::{Message, Request};
use serde_json::json;

use crate::address::{Address, Invitation};
use crate::args::{Args, Command, FrontEnd};
use crate::connect::Connector;
use crate::failure::Failure;
use crate::group::{commands, describe, report};
use crate::line::{self, Console, listings, questions};
use crate::net::{
    Event, Hosted, Hosting, Role, SavedSeat, Session, StateFolder, Target, discovery, hot_seat,
};
use crate::plan::{Entry, Plan};
use crate::profile::Profile;
use crate::screen::{self, Start};
use crate::text::{Language, Texts, t};
use crate::{json, usage};

pub async fn run(args: Args, texts: Texts) -> Result<(), Failure> {
    parlor_server::set_language(if texts.language == Language::De { "de" } else { "en" });
    let front_end = args.front_end();
    let given = |text: Option<String>| text.filter(|text| !text.is_empty());
    let profile = Profile {
        server: given(args.server).map(|text| Address::parse(&text)).transpose()?,
        password: given(args.password).map(Secret),
        // Long enough for the server to say what is wrong with it, and short enough to be sent.
        name: given(args.name).map(|name| name.chars().take(1000).collect()),
        folder: StateFolder::of_user(),
        hosting: match &args.command {
            Some(Command::Host { hosting, .. }) => hosting.clone(),
            Some(Command::Local { words, .. }) => Hosting { words: words.clone(), ..Hosting::default() },
            _ => Hosting::default(),
        },
    };
    let mut console = Console::new(texts);
    let mut connector =
        Connector { profile: &profile, front_end, console: &mut console, notices: Vec::new() };
    match args.command {
        None => home(connector).await,
        Some(Command::Create(options)) => open(connector, options.entry(texts)?).await,
        Some(Command::Quick { game }) => open(connector, Entry::Quick(game, texts.language)).await,
        Some(Command::Join { code }) => follow(connector, &code, Entry::Join).await,
        Some(Command::Watch { code }) => follow(connector, &code, Entry::Watch).await,
        Some(Command::Resume { code }) => {
            let code = (!code.is_empty()).then(|| Invitation::parse(&code.join(" "))).transpose()?;
            let session = connector.resume(code.as_ref().map(|invitation| invitation.code.as_str())).await?;
            play(connector, session, None, 0).await
        }
        Some(Command::Host { options, .. }) => host(connector, options.entry(texts)?).await,
        Some(Command::Local { options, .. }) => local(connector, options.plan(texts)?).await,
        Some(Command::Bot(options)) => crate::bot::run(options, &profile, texts).await,
        Some(Command::Group { group_command, group_code }) => {
            lead(connector, &group_command.join(" "), group_code).await
        }
        Some(Command::List) => look_up(connector, Request::List).await,
        Some(Command::Results { game, limit, before }) => {
            let mut results = request::Results::default();
            (results.kind, results.limit, results.before) = (game, limit, before);
            look_up(connector, Request::Results(results)).await
        }
        Some(Command::Replay { id }) => {
            look_up(connector, Request::Replay(request::Replay { result: id })).await
        }
        Some(Command::Leaderboard { game }) => {
            look_up(connector, Request::Leaderboard(request::Leaderboard { kind: game })).await
        }
        Some(Command::Discover) => discover(connector).await,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut usage::command(texts), "parlor", &mut script);
            let _ = io::stdout().write_all(&script);
            Ok(())
        }
    }
}

async fn full_screen(connector: Connector<'_>, start: Start) -> Result<(), Failure> {
    connector.console.release();
    let farewell =
        screen::run(connector.console.texts, connector.profile.clone(), start, &connector.notices).await?;
    connector.console.say_all(farewell);
    Ok(())
}

async fn home(mut connector: Connector<'_>) -> Result<(), Failure> {
    let texts = connector.console.texts;
    match connector.front_end {
        FrontEnd::Screen => full_screen(connector, Start::Home).await,
        FrontEnd::Json => json::relay(texts, connector.own_server().await?, false).await,
        FrontEnd::Line => {
            connector.console.say(usage::command(texts).render_help().to_string().trim_end());
            Ok(())
        }
    }
}

async fn open(mut connector: Connector<'_>, entry: Entry) -> Result<(), Failure> {
    let session = connector.enter(Target::new(connector.profile.own_server()), &entry).await?;
    play(connector, session, None, if let Entry::Create(plan) = entry { plan.bots } else { 0 }).await
}

async fn follow(
    mut connector: Connector<'_>,
    code: &[String],
    entry: fn(String) -> Entry,
) -> Result<(), Failure> {
    let invitation = Invitation::parse(&code.join(" "))?;
    let entry = entry(invitation.code.clone());
    let session = connector.follow(invitation, &entry).await?;
    play(connector, session, None, 0).await
}

/// Keeps `server` running for as long as the player stays.
async fn play(
    connector: Connector<'_>,
    session: Session,
    server: Option<Hosted>,
    bots: u8,
) -> Result<(), Failure> {
    match connector.front_end {
        FrontEnd::Screen => full_screen(connector, Start::Room(Box::new(session), server)).await,
        FrontEnd::Line => line::play(connector.console, session, bots).await,
        FrontEnd::Json => json::relay(connector.console.texts, session, true).await,
    }
}

/// With `--data`, the host goes back to the seat that they kept in this game or to their group, if there is one.
async fn host(mut connector: Connector<'_>, entry: Entry) -> Result<(), Failure> {
    let (texts, profile) = (connector.console.texts, connector.profile);
    let server = Hosted::public(&profile.hosting, profile.password.clone(), profile.folder.clone()).await?;
    let mut session = server.connect().await?;
    let mut seats = profile.folder.iter().flat_map(StateFolder::idle_seats);
    let plan = if let Entry::Create(plan) = &entry { Some(plan) } else { None };
    let fits =
        |seat: &SavedSeat| plan.map_or(seat.group == Some(Role::Leader), |plan| seat.kind == plan.game.kind);
    let kept = seats.find(|seat| seat.server == session.place.info.server && fits(seat));
    let resumed = match kept {
        Some(seat) => session.enter(&seat.entry(), None).await.is_ok(),
        None => false,
    };
    let bots = plan.filter(|_| !resumed).map_or(0, |plan| plan.bots);
    let in_room = plan.is_some();
    if !resumed {
        session.enter(&entry, profile.name.clone()).await?;
    }
    if connector.front_end != FrontEnd::Screen {
        connector.remark(&match &profile.hosting.data {
            Some(folder) => t!(texts, "host.keeping", folder = folder.display()),
            None => t!(texts, "host.started"),
        });
    }
    connector.announce(server.words.iter().flat_map(|words| words.lines(texts)));
    connector.announce((resumed && in_room).then(|| t!(texts, "host.resumed")));
    play(connector, session, Some(server), bots).await
}

/// Opens a group or goes back to it. Any other command is carried out there, and then the client exits.
async fn lead(mut connector: Connector<'_>, command: &str, code: Option<String>) -> Result<(), Failure> {
    let texts = connector.console.texts;
    if let Some(title) = command.strip_prefix("new").filter(|rest| rest.is_empty() || rest.starts_with(' ')) {
        return open(
            connector,
            Entry::CreateGroup(Some(title.trim().to_owned()).filter(|title| !title.is_empty())),
        )
        .await;
    }
    let code = code.map(|code| Invitation::parse(&code)).transpose()?.map(|invitation| invitation.code);
    let mut session = connector.lead(code.as_deref()).await?;
    if command.is_empty() {
        return play(connector, session, None, 0).await;
    }
    let (group, snapshot) = loop {
        match session.next().await {
            Event::Message(incoming) => match incoming.message {
                Message::Group(group) => break (group, incoming.json),
                _ if incoming.json["type"] == "group" => return Err(Failure::Unreadable),
                _ => {}
            },
            Event::Unseated(failure) | Event::Ended(failure) => return Err(failure),
            _ => {}
        }
    };
    let order =
        commands::parse(texts, &group, command).unwrap_or_else(|| Err(t!(texts, "group.unknown_command")));
    let (mut order, mut last) = (order.map_err(Failure::Group)?, snapshot);
    for request in &order.requests {
        let reply = session.ask(request).await?;
        if matches!(reply.message, Message::Report(_)) && connector.front_end != FrontEnd::Json {
            order.lines.push(report::save(texts, &group, &reply.json).map_err(Failure::Group)?);
        }
        if let Message::Contests(list) = &reply.message {
            order.lines = describe::contests(texts, list);
        }
        last = reply.json;
    }
    match connector.front_end {
        FrontEnd::Json => json::print_reply(last),
        _ if order.lines.is_empty() => connector.console.say(&t!(texts, "group.done")),
        _ => connector.console.say_all(order.lines),
    }
    Ok(())
}

async fn local(mut connector: Connector<'_>, mut plan: Plan) -> Result<(), Failure> {
    if connector.front_end == FrontEnd::Json {
        return Err(Failure::NoJsonForm);
    }
    // The server judges the options before anyone has typed a name.
    let server = Hosted::private(&connector.profile.hosting.words).await?;
    let mut trial = server.connect().await?;
    let alone = Plan { bots: 0, seats: Some(plan.seat_count()), ..plan.clone() };
    trial.enter(&Entry::Create(alone), connector.profile.name.clone()).await?;
    let texts = connector.console.texts;
    connector.announce(server.words.iter().flat_map(|words| words.lines(texts)));
    if connector.front_end == FrontEnd::Screen {
        let info = trial.place.info.clone();
        drop((trial, server));
        return full_screen(connector, Start::Local(plan, Box::new(info))).await;
    }
    drop(trial);
    let names = match questions::players(connector.console, &mut plan, connector.profile.name.clone()).await {
        Err(Failure::Cancelled) => return Ok(()),
        names => names?,
    };
    let session = hot_seat::open(&server, &plan, &names).await?;
    play(connector, session, Some(server), plan.bots).await
}

async fn look_up(mut connector: Connector<'_>, request: Request) -> Result<(), Failure> {
    let mut session = connector.own_server().await?;
    let reply = session.ask(&request).await?;
    match (connector.front_end, reply.message) {
        (FrontEnd::Json, _) => json::print_reply(reply.json),
        (FrontEnd::Screen, Message::Replay(round)) => {
            return full_screen(connector, Start::Replay(Box::new(session), round)).await;
        }
        (_, message) => {
            let lines = listings::of(connector.console.texts, &message);
            connector.console.say_all(lines.ok_or(Failure::Unreadable)?);
        }
    }
    Ok(())
}

async fn discover(connector: Connector<'_>) -> Result<(), Failure> {
    let servers = discovery::search().await;
    if servers.is_empty() {
        return Err(Failure::NoneDiscovered);
    }
    match connector.front_end {
        FrontEnd::Json => _ = json::print(&json!({ "type": "servers", "servers": servers })),
        _ => connector.console.say_all(listings::servers(connector.console.texts, &servers)),
    }
    Ok(())
}
