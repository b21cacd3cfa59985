//! Carries out each command with the front end that fits.

use std::io::{self, Write};

use parlor_protocol::request::{Leaderboard, Replay, Results, Secret};
use parlor_protocol::{Message, Request};
use serde_json::{Value, json};

use crate::address::{Address, Invitation};
use crate::args::{Args, Command, FrontEnd};
use crate::connect::Connector;
use crate::failure::Failure;
use crate::line::{self, Console, listings, questions};
use crate::net::{Role, SavedSeat, StateFolder, Target, discovery};
use crate::plan::{Entry, Plan};
use crate::profile::Profile;
use crate::screen::{self, Start};
use crate::session::{Change, Hosted, Hosting, Session, commands, hot_seat};
use crate::text::{self, t};
use crate::{group, json, usage};

pub async fn run(args: Args) -> Result<(), Failure> {
    parlor_server::set_language(&text::spelled(text::language()));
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

    let mut connector = Connector { profile, front_end, console: Console::new(), notices: Vec::new() };
    match args.command {
        None => match front_end {
            FrontEnd::Screen => full_screen(connector, Start::Home).await,
            FrontEnd::Json => json::relay(connector.own_server().await?).await,
            FrontEnd::Line => {
                connector.console.say(usage::command().render_help().to_string().trim_end());
                Ok(())
            }
        },
        Some(Command::Create(plan)) => open(connector, plan.entry()?).await,
        Some(Command::Quick { game }) => open(connector, Entry::Quick(game.kind)).await,
        Some(Command::Join { code }) => follow(connector, &code, Entry::Join).await,
        Some(Command::Watch { code }) => follow(connector, &code, Entry::Watch).await,
        Some(Command::Resume { code }) => {
            let code = (!code.is_empty()).then(|| Invitation::parse(&code.join(" "))).transpose()?;
            let session =
                connector.resume(code.as_ref().map(|invitation| invitation.code.as_str()), false).await?;
            play(connector, session).await
        }
        Some(Command::Host { plan, .. }) => host(connector, plan.entry()?).await,
        Some(Command::Local { plan, .. }) => local(connector, plan.checked()?).await,
        Some(Command::Bot(options)) => crate::bot::run(options, &connector.profile).await,
        Some(Command::Group { group_command, group_code }) => {
            lead(connector, &group_command.join(" "), group_code).await
        }
        Some(Command::List) => look_up(connector, Request::List).await,
        Some(Command::Results { game, limit, before }) => {
            look_up(connector, Request::Results(Results { kind: game.map(|game| game.kind), limit, before }))
                .await
        }
        Some(Command::Replay { id }) => look_up(connector, Request::Replay(Replay { result: id })).await,
        Some(Command::Leaderboard { game }) => {
            look_up(connector, Request::Leaderboard(Leaderboard { kind: game.kind })).await
        }
        Some(Command::Discover) => discover(connector).await,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut usage::command(), "parlor", &mut script);
            let _ = io::stdout().write_all(&script);
            Ok(())
        }
    }
}

async fn full_screen(mut connector: Connector, start: Start) -> Result<(), Failure> {
    connector.console.release();
    let farewell = screen::run(connector.profile.clone(), start, &connector.notices).await?;
    connector.console.say_all(farewell);
    Ok(())
}

async fn open(mut connector: Connector, entry: Entry) -> Result<(), Failure> {
    let session = connector.enter(Target::new(connector.profile.own_server()), &entry).await?;
    play(connector, session).await
}

async fn follow(
    mut connector: Connector,
    code: &[String],
    entry: fn(String) -> Entry,
) -> Result<(), Failure> {
    let invitation = Invitation::parse(&code.join(" "))?;
    let entry = entry(invitation.code.clone());
    let session = connector.follow(invitation, &entry).await?;
    play(connector, session).await
}

async fn play(mut connector: Connector, session: Session) -> Result<(), Failure> {
    match connector.front_end {
        FrontEnd::Screen => full_screen(connector, Start::Room(Box::new(session))).await,
        FrontEnd::Line => line::play(&mut connector.console, session).await,
        FrontEnd::Json => json::relay(session).await,
    }
}

/// With `--data`, the host goes back to the seat that they kept in this game or to their group, if there is one.
async fn host(mut connector: Connector, entry: Entry) -> Result<(), Failure> {
    let profile = connector.profile.clone();
    let server = Hosted::public(&profile).await?;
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

    if !resumed {
        session.enter(&entry, profile.name.clone()).await?;
    }
    if connector.front_end != FrontEnd::Screen {
        connector.remark(&match &profile.hosting.data {
            Some(folder) => t!("host.keeping", folder = folder.display()),
            None => t!("host.started"),
        });
    }
    connector.announce(server.words.clone());
    connector.announce((resumed && plan.is_some()).then(|| t!("host.resumed")));
    play(connector, session).await
}

/// Opens a group or goes back to it. Any other command is carried out there, and then the client exits.
async fn lead(mut connector: Connector, command: &str, code: Option<String>) -> Result<(), Failure> {
    let (verb, title) = commands::split(command);
    if verb == "new" {
        return open(connector, Entry::new_group(title)).await;
    }
    let code = code.map(|code| Invitation::parse(&code)).transpose()?.map(|invitation| invitation.code);
    let mut session = connector.resume(code.as_deref(), true).await?;
    if command.is_empty() {
        return play(connector, session).await;
    }
    let mut last = Value::Null;
    while session.is_busy() || session.has_backlog() {
        let update = session.next().await;
        match update.change.go_on()? {
            Change::Group(_) => last = update.json.unwrap_or_default(),
            Change::Unshowable(failure) => return Err(failure),
            _ => {}
        }
    }
    let group = session.group().cloned().unwrap_or_default();
    let mut order =
        group::commands::parse(&group, command).unwrap_or_else(|| Err(t!("group.unknown_command")))?;
    for request in &order.requests {
        let reply = session.ask(request).await?;
        if connector.front_end != FrontEnd::Json {
            order.lines.extend(group::answer(&group, &reply).transpose()?.unwrap_or_default());
        }
        last = reply.json;
    }
    match connector.front_end {
        FrontEnd::Json => _ = json::print(last, Value::Null),
        _ if order.lines.is_empty() => connector.console.say(&t!("group.done")),
        _ => connector.console.say_all(order.lines),
    }
    Ok(())
}

async fn local(mut connector: Connector, mut plan: Plan) -> Result<(), Failure> {
    if connector.front_end == FrontEnd::Json {
        return Err(t!("fail.no_json_form").into());
    }
    // The server judges the options before anyone has typed a name.
    let server = Hosted::private(&connector.profile.hosting.words).await?;
    let mut trial = server.connect().await?;

    trial.enter(&Entry::Create(plan.without_bots()), connector.profile.name.clone()).await?;
    connector.announce(server.words.clone());
    if connector.front_end == FrontEnd::Screen {
        let info = trial.place.info.clone();
        drop((trial, server));
        return full_screen(connector, Start::Local(Box::new(plan), Box::new(info))).await;
    }
    drop(trial);
    let names =
        match questions::players(&mut connector.console, &mut plan, connector.profile.name.clone()).await {
            Err(Failure::Cancelled) => return Ok(()),
            names => names?,
        };
    let session = hot_seat::open(server, &plan, &names).await?;
    play(connector, session).await
}

async fn look_up(mut connector: Connector, request: Request) -> Result<(), Failure> {
    let mut session = connector.own_server().await?;
    let reply = session.ask(&request).await?;
    match (connector.front_end, reply.message) {
        (FrontEnd::Json, _) => _ = json::print(reply.json, Value::Null),
        (FrontEnd::Screen, Message::Replay(round)) => {
            return full_screen(connector, Start::Replay(Box::new(session), round)).await;
        }
        (_, message) => connector.console.say_all(listings::of(&message)?),
    }
    Ok(())
}

async fn discover(mut connector: Connector) -> Result<(), Failure> {
    let servers = discovery::search().await;
    if servers.is_empty() {
        return Err(t!("fail.none_discovered").into());
    }
    match connector.front_end {
        FrontEnd::Json => _ = json::print(json!({ "type": "servers", "servers": servers }), Value::Null),
        _ => connector.console.say_all(listings::servers(&servers)),
    }
    Ok(())
}
