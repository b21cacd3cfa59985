//! A group's drafts, shelf and bots, and trying a script or a bot.

use std::collections::HashSet;

use parlor_tests::*;
use serde_json::{Value, json};

use crate::scripts::{choose, game, save, with_workers};

async fn studio(server: &TestServer, of: &Client) -> Client {
    let mut studio = server.client().await;
    studio.ask(json!({"type": "open_studio", "group": of.group["code"], "token": of.token})).await;
    studio
}

fn draft(revision: &str, after: &[&str], source: &str) -> Value {
    json!({"type": "save_draft", "draft": "d", "revision": revision, "after": after, "source": source})
}

async fn shelf(reader: &mut Client, list: &str, field: &str) -> Value {
    let shelf = reader.ask(json!({"type": "get_shelf"})).await;
    shelf[list].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn bot(source: &str) -> Value {
    json!({"type": "save_script", "bot": "coins", "source": source})
}

#[tokio::test]
async fn a_draft_is_never_overwritten_unseen_and_only_its_author_and_the_leader_read_it() {
    let server = with_workers().await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    let (mut tablet, mut laptop) = (studio(&server, &members[0]).await, studio(&server, &members[0]).await);
    assert_eq!(tablet.outcome(draft("1", &[], "if x")).await, "ok");
    assert_eq!(tablet.outcome(draft("2", &["0", "1"], "if x:")).await, "ok");
    assert_eq!(laptop.outcome(draft("3", &["1"], "if y")).await, "draft_changed");
    let read = json!({"type": "get_draft", "draft": "d", "member": 1});
    assert_eq!(leader.ask(read.clone()).await["source"], "if x:");
    assert_eq!(members[1].outcome(read).await, "no_such_script");
    assert_eq!(shelf(&mut members[1], "drafts", "name").await, json!([]));

    members[0].ask(json!({"type": "leave_group"})).await;
    assert_eq!(shelf(&mut leader, "drafts", "name").await, json!(["M1"]));
    assert_eq!(tablet.outcome(draft("4", &["2"], "")).await, "bad_token");
    leader.ask(json!({"type": "remove_member", "member": 1})).await;
    assert_eq!(shelf(&mut leader, "drafts", "name").await, json!([]));
}

#[tokio::test]
async fn a_members_script_is_played_only_in_the_version_that_the_leader_has_shared() {
    let server = with_workers().await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    let hand_in = async |author: &mut Client, source| {
        let mut request = save(source, [2, 2]);
        request["draft"] = "d".into();
        author.ask(request).await
    };
    let open = async |saved: &Value| {
        server.client().await.outcome(json!({"type": "create", "game": game(saved)})).await
    };
    let share = |saved: &Value| json!({"type": "share_script", "script": saved["script"], "shared": true});
    let first = hand_in(&mut members[0], "win(1)").await;
    let start = json!({"type": "start_contest", "format": "league", "game": game(&first)});
    assert_eq!([open(&first).await, leader.outcome(start).await], ["no_such_script"; 2]);
    assert_eq!(members[0].outcome(share(&first)).await, "not_leader");
    leader.ask(share(&first)).await;

    let second = hand_in(&mut members[0], "win(2)").await;
    assert_eq!([open(&first).await, open(&second).await], ["seated", "no_such_script"]);
    assert_eq!(shelf(&mut members[1], "scripts", "script").await, json!([first["script"]]));
    let read = json!({"type": "get_script", "script": first["script"]});
    assert_eq!([members[1].outcome(read.clone()).await, leader.outcome(read).await], ["bad_token", "script"]);
    leader.ask(share(&second)).await;
    assert_eq!(shelf(&mut leader, "scripts", "script").await, json!([second["script"]]));
    assert_eq!([open(&first).await, open(&second).await], ["no_such_script", "seated"]);
}

#[tokio::test]
async fn a_member_has_a_hundred_drafts_at_most_and_can_still_change_them() {
    let server = with_workers().await;
    let (_leader, mut members) = gather(server.address, 1).await;
    for number in (0..=100).chain([0]) {
        let save = json!({"type": "save_draft", "draft": number.to_string(), "revision": "1", "source": ""});
        assert_eq!(members[0].outcome(save).await, if number == 100 { "server_full" } else { "ok" });
    }
}

#[tokio::test]
async fn the_server_plays_the_entered_bots_while_their_members_are_offline() {
    let server = with_workers().await;
    let (mut leader, members) = gather(server.address, 4).await;
    let sources = ["return game.pile % 4 or 1", "return 1", "return 9", "return 1 / 0"];
    for (mut member, body) in members.into_iter().zip(sources) {
        member.ask(bot("def choose(game):\n    return 'replaced'")).await;
        member.ask(bot(&format!("def choose(game):\n    {body}"))).await;
    }
    leader
        .until_group(|group| {
            group["members"].as_array().unwrap().iter().filter(|one| one["online"] == false).count() == 4
        })
        .await;
    leader.ask(coins_contest("league", json!({"programs": true}))).await;
    let contest =
        leader.until_group(|group| group["contest"]["status"] == "finished").await["contest"].clone();
    assert_eq!((&contest["hosted"], &contest["standings"][0]["member"]), (&json!([1, 2, 3, 4]), &json!(1)));
    let rows = leader.ask(json!({"type": "report"})).await["rows"].as_array().unwrap().clone();
    let cause = |member| {
        rows.iter().find(|row| row["member"] == member && row["forfeit"] == true).map(|row| &row["cause"])
    };
    assert_eq!(json!([1, 2, 3, 4].map(cause)), json!([null, null, "illegal_move", "crash"]));
}

#[tokio::test]
async fn a_trial_shows_every_seat_and_explains_a_mistake() {
    let server = with_workers().await;
    let mut pupil = server.client().await;
    let source = "tell(3, 'psst')\nbids = ask_all('?', [1, 2], who=[1, 3])\nprint(bid)";
    let trial =
        pupil.ask(json!({"type": "try_script", "source": source, "seats": 3, "language": "de"})).await;
    let lines =
        [&trial["rooms"][0], &trial["rooms"][2], &trial["spectator"]].map(|room| &room["game"]["lines"]);
    assert_eq!(json!([lines, trial["spectator"]["waiting_for"]]), json!([[[], ["psst"], []], [1, 3]]));
    assert_eq!(
        pupil.outcome(json!({"type": "try_move", "seat": 2, "action": choose(0)})).await,
        "not_your_turn"
    );
    pupil.ask(json!({"type": "try_move", "seat": 1, "action": choose(0)})).await;
    let mistake = pupil.ask(json!({"type": "try_move", "seat": 3})).await["traceback"].clone();
    assert_eq!(json!([mistake["cause"], mistake["line"]]), json!(["exception", 3]));
    assert!(mistake["explanation"].as_str().unwrap().contains("bids"), "{mistake}");
}

#[tokio::test]
async fn a_bot_that_is_tried_is_given_only_its_seats_view() {
    let server = with_workers().await;
    let source = "def choose(game):\n    print(game)\n    return game.legal[0]";
    let round = server
        .client()
        .await
        .ask(json!({"type": "try_bot", "source": source, "game": {"kind": "tricks"}}))
        .await;
    let steps = round["steps"].as_array().unwrap();
    assert_eq!(
        json!([round["traceback"], steps.last().unwrap()["room"]["status"]]),
        json!([null, "finished"])
    );
    let (printed, hand) =
        (steps[0]["printed"].as_str().unwrap(), steps[0]["room"]["game"]["hand"].as_array().unwrap());
    let cards: HashSet<_> =
        printed.split("rank=").skip(1).filter_map(|card| card.split(')').next()).collect();
    assert_eq!(cards.len(), hand.len(), "{printed}");
}

#[tokio::test]
async fn the_lesson_is_served_and_its_programs_run_to_their_end() {
    let server = with_workers().await;
    let mut pupil = server.client().await;
    for (language, lesson) in [
        ("en", include_str!("../../../docs/playing/programming.md")),
        ("de", include_str!("../../../docs/playing/programming.de.md")),
    ] {
        let title = lesson.lines().next().unwrap().trim_start_matches("# ");
        assert!(get(server.address, &format!("/guide/lesson/{language}")).await.1.contains(title));
        let programs: Vec<_> =
            lesson.split("```python").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        let [coins, numbers, bot] = programs[..] else { panic!("{} programs", programs.len()) };
        for source in [coins, numbers] {
            let mut trial = pupil.ask(json!({"type": "try_script", "source": source})).await;
            while let Some(seat) = trial["spectator"]["to_move"].as_i64() {
                trial = pupil.ask(json!({"type": "try_move", "seat": seat})).await;
            }
            assert_eq!(json!([trial["spectator"]["status"], trial["traceback"]]), json!(["finished", null]));
        }
        let round = pupil.ask(json!({"type": "try_bot", "source": bot, "game": {"kind": "coins"}})).await;
        assert_eq!(json!([round["steps"][0]["returned"], round["traceback"]]), json!(["1", null]));
    }
}
