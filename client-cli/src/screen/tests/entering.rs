//! The questions on the way into a room, with real servers on loopback.

use std::sync::Arc;

use parlor_protocol::request::Secret;
use serde_json::json;
use tokio::sync::mpsc;

use super::scenes::found;
use super::{Player, Session, Target};
use crate::games;
use crate::net::discovery::Found;
use crate::plan::{Entry, Plan};
use crate::profile::Profile;
use crate::session::{Hosted, Hosting};
use crate::text::IN_ENGLISH;

/// A server, a session on it, and how a search would have found it.
async fn server(name: &str, password: Option<&str>) -> (Arc<Hosted>, Session, Found) {
    let hosting = Hosting { listen: "127.0.0.1:0".parse().ok(), no_announce: true, ..Hosting::default() };
    let password = password.map(|password| Secret(password.into()));
    let server = Hosted::public(&Profile { hosting, password, ..Profile::default() }).await.unwrap();
    let session = server.connect().await.unwrap();
    let (address, id) = (server.target.address.clone(), session.place.info.server);
    (server, session, Found { address, id, ..found(name, 0, false) })
}

async fn at_home(server: &Found) -> Player {
    let mut player = Player::offline(IN_ENGLISH);
    player.app.finish(Session::connect(Target::new(server.address.clone()), None).await);
    player
}

impl Player {
    /// Runs the latest task. Each question must show the next text, and gets its keys.
    async fn answers(mut self, answers: &[(&str, &str)]) -> Self {
        let ((dialogs, mut questions), mut answers) = (mpsc::unbounded_channel(), answers.iter());
        let mut job = Box::pin(self.task().unwrap().run(self.app.connector(dialogs)));
        let finished = loop {
            tokio::select! {
                           finished = &mut job => break finished,
                           Some((question, answer)) = questions.recv() => {
            self.app.answer = Some(answer);
            self.app.ask(question);
            }
                       }
            let (text, keys) = answers.next().unwrap();
            assert!(self.screen().contains(text), "{}", self.screen());
            self = self.types(keys);
            self.app.answer = None;
        };
        assert_eq!(answers.next(), None);
        self.app.finish(finished);
        while self.app.session().is_some_and(Session::has_backlog) {
            let update = self.app.session_mut().unwrap().next().await;
            self.app.receive(update);
        }
        self
    }
}

#[tokio::test]
async fn a_discovered_server_gets_the_password_only_after_asking() {
    let (_server, _, classroom) = server("classroom", Some("sesame")).await;
    for (keys, is_sent) in [("\n", false), ("1", true)] {
        let mut player = Player::offline(IN_ENGLISH);
        (player.app.profile.password, player.app.home.servers) =
            (Some(Secret("sesame".into())), vec![classroom.clone()]);
        let player = player.clicks("classroom").answers(&[("Send your password to 127.0.0.1", keys)]).await;
        assert_eq!(player.app.is_connected(), is_sent);
    }
}

#[tokio::test]
async fn a_code_that_this_server_lacks_is_looked_for_on_the_others_once() {
    let ((_attic, _, attic), (_cellar, mut host, cellar)) =
        (server("attic", None).await, server("cellar", None).await);
    let plan = Plan { game: games::typed("coins"), ..Plan::default() };
    host.enter(&Entry::Create(plan), None).await.unwrap();
    host.settle().await.unwrap();
    let mut player = at_home(&attic).await;
    player.app.home.servers = vec![attic, cellar.clone()];
    let player = player.types("jkq7-m2x\n").answers(&[]).await;
    assert!(player.screen().contains("There is no room with that code"));
    let player = player.types(&format!("j{}\n", host.room().unwrap().snapshot.code)).answers(&[]).await;
    assert_eq!(player.app.place().unwrap().info.server, cellar.id);
}

#[tokio::test]
async fn a_name_in_a_group_is_not_the_name_in_rooms() {
    let (_server, mut leader, school) = server("school", None).await;
    leader.enter(&Entry::new_group(""), None).await.unwrap();
    leader.settle().await.unwrap();
    let (code, name) = (leader.group().unwrap().code.clone(), "Your name in this group");
    let (join, too_long) = (format!("j{code}\n"), format!(" Lovelace{}\n", "!".repeat(20)));
    let _first = at_home(&school).await.types(&join).answers(&[(name, " Lovelace\n")]).await;

    let shorter = format!("{}\n", "\x08".repeat(20));
    let answers = [(name, &*too_long), ("at most 24", &*shorter), ("Ada Lovelace is in this group", "1")];
    let player = at_home(&school).await.types(&join).answers(&answers).await;
    assert!(player.screen().contains("Your mark is"));
    let mut player = player.types("\x1b");
    assert!(player.app.session().unwrap().asked().any(|asked| json!(asked)["type"] == "leave_group"));
    player = player.types("m1");
    assert_eq!(player.way_in()[0]["name"], "Ada");
}
