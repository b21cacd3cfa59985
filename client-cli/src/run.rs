//! Carries out each command with the front end that fits.

use std::io::{self, IsTerminal, Write};

use parlor_protocol::request::{Leaderboard, Replay, Results, Secret};
use parlor_protocol::review::ReviewRequest;
use parlor_protocol::{Message, Request};
use serde_json::{Value, json};

use crate::address::{Address, Invitation};
use crate::args::{Args, Command, FrontEnd};
use crate::connect::Connector;
use crate::failure::Failure;
use crate::line::{self, Console, listings, questions};
use crate::net::{Role, SavedSeat, StateFolder, discovery};
use crate::plan::{Entry, Plan};
use crate::profile::Profile;
use crate::scene::review;
use crate::screen::{self, Start};
use crate::session::{Hosted, Hosting, Session, commands, hot_seat};
use crate::text::{self, t};
use crate::{bot, games, group, json, usage};

pub async fn run(args: Args) -> Result<(), Failure> {
    parlor_server::set_language(text::language().0);
    let front_end = args.front_end();
    let has_person = io::stdin().is_terminal() && io::stdout().is_terminal() && front_end != FrontEnd::Json;
    if has_person && !matches!(args.command, Some(Command::Bot(_))) {
        crate::session::keep_pauses();
    }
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
    let connector = &mut Connector { profile, front_end, console: Console::new(), ..Connector::default() };
    let invitation = |words: &[String]| Invitation::parse(&words.join(" "));
    let session = match args.command {
        None if front_end == FrontEnd::Json => connector.own_server().await?,
        None if front_end == FrontEnd::Screen => {
            return full_screen(connector, Start::Home, Vec::new()).await;
        }
        None => return print(usage::command().render_help().to_string().as_bytes()),
        Some(Command::Create(plan)) => connector.enter(None, &plan.entry()?).await?,
        Some(Command::Quick { game }) => connector.enter(None, &Entry::Quick(game.kind)).await?,
        Some(Command::Join { code }) => connector.follow(invitation(&code)?, Entry::Join).await?,
        Some(Command::Watch { code }) => connector.follow(invitation(&code)?, Entry::Watch).await?,
        Some(Command::Resume { code }) if code.is_empty() => connector.resume(None, false).await?,
        Some(Command::Resume { code }) => connector.resume(Some(invitation(&code)?.code), false).await?,
        Some(Command::Host { plan, .. }) => return host(connector, plan.entry()?).await,
        Some(Command::Local { plan, .. }) => return local(connector, plan.checked()?).await,
        Some(Command::Bot(options)) => return bot::run(options, &connector.profile).await,
        Some(Command::Group { mut group_command, group_code, clock }) => {
            group_command.extend(clock.map(|clock| format!("clock={clock}")));
            let code = group_code.map(|code| Invitation::parse(&code)).transpose()?.map(|given| given.code);
            let line = group_command.join(" ");
            match commands::split(&line) {
                (verb, title) if verb == "new" => connector.enter(None, &Entry::new_group(title)).await?,
                _ if line.is_empty() => connector.resume(code, true).await?,
                _ => return lead(connector, &line, code).await,
            }
        }
        Some(Command::List) => return look_up(connector, Request::List).await,
        Some(Command::Results { game, limit, before }) => {
            let kind = game.map(|game| game.kind);
            return look_up(connector, Request::Results(Results { kind, limit, before })).await;
        }
        Some(Command::Replay { id, pgn: true }) => {
            let reply = connector.own_server().await?.ask(&Request::Replay(Replay { result: id })).await?;
            let saved = group::report::save_round(&reply.json)?;
            return show(connector, reply.json, vec![saved]);
        }
        Some(Command::Replay { id, .. }) => {
            return look_up(connector, Request::Replay(Replay { result: id })).await;
        }
        Some(Command::Leaderboard { game }) => {
            return look_up(connector, Request::Leaderboard(Leaderboard { kind: game.kind })).await;
        }
        Some(Command::Discover) => {
            let servers = Some(discovery::search().await).filter(|servers| !servers.is_empty());
            let servers = servers.ok_or_else(|| t!("fail.none_discovered"))?;
            return show(
                connector,
                json!({ "type": "servers", "servers": servers }),
                listings::servers(&servers),
            );
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut usage::command(), "parlor", &mut script);
            return print(&script);
        }
    };
    play(connector, session, Vec::new()).await
}

/// A reader that has gone away is no failure.
fn print(text: &[u8]) -> Result<(), Failure> {
    io::stdout().write_all(text).or(Ok(()))
}

/// The answer of a command that exits at once.
fn show(connector: &mut Connector, message: Value, lines: Vec<String>) -> Result<(), Failure> {
    match connector.front_end {
        FrontEnd::Json => _ = json::print(message, Value::Null),
        _ => connector.console.say_all(lines),
    }
    Ok(())
}

/// It repeats the `notices`, since it covers the lines that were printed.
async fn full_screen(connector: &mut Connector, start: Start, notices: Vec<String>) -> Result<(), Failure> {
    connector.console.release();
    let farewell = screen::run(connector.profile.clone(), start, &notices).await?;
    connector.console.say_all(farewell);
    Ok(())
}

async fn play(connector: &mut Connector, session: Session, notices: Vec<String>) -> Result<(), Failure> {
    notices.iter().for_each(|notice| connector.remark(notice));
    match connector.front_end {
        FrontEnd::Screen => full_screen(connector, Start::Session(Box::new(session)), notices).await,
        FrontEnd::Line => line::play(&mut connector.console, session).await,
        FrontEnd::Json => json::relay(session).await,
    }
}

/// With `--data`, the host goes back to the seat that they kept in this game or to their group, if there is one.
async fn host(connector: &mut Connector, entry: Entry) -> Result<(), Failure> {
    let for_quiz = if let Entry::Create(plan) = &entry { quiz_words(connector, plan)? } else { None };
    let mut session = connector.host().await?;
    let mut notices =
        for_quiz.or(session.hosted.as_ref().map(|server| server.words.clone())).unwrap_or_default();
    let fits = |seat: &SavedSeat| match &entry {
        Entry::Create(plan) => seat.kind == plan.game.kind,
        _ => seat.group == Some(Role::Leader),
    };
    if connector.come_back(&mut session, fits).await? {
        notices.extend(matches!(entry, Entry::Create(_)).then(|| t!("host.resumed")));
    } else {
        session.enter(&entry, connector.profile.name.clone()).await?;
    }
    if connector.front_end != FrontEnd::Screen {
        connector.remark(&match &connector.profile.hosting.data {
            Some(folder) => t!("host.keeping", folder = folder.display()),
            None => t!("host.started"),
        });
    }
    play(connector, session, notices).await
}

/// A server whose list has no clues would ask its sample words instead, and not say so.
fn quiz_words(connector: &Connector, plan: &Plan) -> Result<Option<Vec<String>>, String> {
    if games::is_quiz(&plan.game) { connector.profile.hosting.words.for_quiz() } else { Ok(None) }
}

/// Carries out one command in the group that this computer leads.
async fn lead(connector: &mut Connector, command: &str, code: Option<String>) -> Result<(), Failure> {
    let mut session = connector.resume(code, true).await?;
    session.settle().await?;
    let group = session.group().cloned().unwrap_or_default();
    let mut order = group::commands::parse(&group, &session.place.info, command)
        .ok_or_else(|| t!("group.unknown_command"))??;
    let mut last = json!(Message::Group(Box::new(group.clone())));
    session.state.scripts.start = order.start.take();
    for request in &order.requests {
        let mut reply = session.exchange(request).await?;
        if !matches!(request, Request::SourcePart(_))
            && let Some(start) = session.contest_after(&reply.message)
        {
            reply = session.exchange(&start?).await?;
        }
        let reply = reply.accepted()?;
        if connector.front_end != FrontEnd::Json {
            order.lines.extend(group::answer(&group, request, &reply).transpose()?.unwrap_or_default());
        }
        last = reply.json;
    }
    show(connector, last, if order.lines.is_empty() { vec![t!("group.done")] } else { order.lines })
}

async fn local(connector: &mut Connector, mut plan: Plan) -> Result<(), Failure> {
    if connector.front_end == FrontEnd::Json {
        return Err(t!("fail.no_json_form").into());
    }
    let for_quiz = quiz_words(connector, &plan)?;
    let server = Hosted::private(&connector.profile.hosting.words).await?;
    // Someone who is alone needs no name.
    if plan.game.max_seats == 1 {
        let session = hot_seat::open(server, &plan, std::slice::from_ref(&connector.profile.name)).await?;
        return play(connector, session, for_quiz.unwrap_or_default()).await;
    }
    // The server judges the options before anyone has typed a name.
    let (mut trial, name) = (server.connect().await?, connector.profile.name.clone());
    trial.enter(&Entry::Create(plan.without_bots()), name.clone()).await?;
    let (info, words) = (trial.place.info.clone(), server.words.clone());
    drop(trial);
    connector.console.say_all(words.clone());
    if connector.front_end == FrontEnd::Screen {
        drop(server);
        return full_screen(connector, Start::Local(Box::new(plan), Box::new(info)), words).await;
    }
    match questions::players(&mut connector.console, &mut plan, name).await {
        Err(Failure::Cancelled) => Ok(()),
        names => line::play(&mut connector.console, hot_seat::open(server, &plan, &names?).await?).await,
    }
}

async fn look_up(connector: &mut Connector, request: Request) -> Result<(), Failure> {
    let mut session = connector.own_server().await?;
    let reply = session.ask(&request).await?;
    if let (FrontEnd::Screen, Message::Replay(_)) = (connector.front_end, &reply.message) {
        session.keep_reply(request, reply);
        return play(connector, session, Vec::new()).await;
    }
    let lines =
        if connector.front_end == FrontEnd::Json { Vec::new() } else { listings::of(&reply.message)? };
    show(connector, reply.json, lines)?;
    if let (FrontEnd::Line, Request::Replay(Replay { result }), Message::Replay(round)) =
        (connector.front_end, request, reply.message)
        && review::is_possible(round.kind, round.names.len())
    {
        match session.ask(&Request::Review(ReviewRequest { result })).await.map(|reply| reply.message) {
            Ok(Message::Review(found)) => connector.console.say_all(review::findings(&round, &found)),
            other => connector.console.say_all(other.err().map(|why| why.to_string())),
        }
    }
    Ok(())
}
