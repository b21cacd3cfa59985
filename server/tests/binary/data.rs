//! The data folder under harm, and the commands that look after it: `backup`, `restore`, `check` and `repair`.

use std::fs;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use parlor_tests::*;
use serde_json::{Value, json};
use tokio::process::Child;

use crate::process::{run, server, start};

/// A server with a past round, and a game of 30 coins in which four moves have been made.
struct Evening {
    _root: tempfile::TempDir,
    data: PathBuf,
    child: Child,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only the tests for Unix ask for its health"))]
    address: SocketAddr,
    players: Vec<Client>,
}

impl Evening {
    async fn begin() -> Self {
        let root = tempfile::tempdir().unwrap();
        let data = root.path().join("data");
        let log = fs::File::create(root.path().join("log")).unwrap();
        let (child, address) = start(server(&data).stderr(log)).await;
        finish_ten_coins(&mut table(address, coins(10)).await).await;
        let mut players = table(address, coins(30)).await;
        for _ in 0..4 {
            play(&mut players, take(1)).await;
        }
        Self { _root: root, data, child, address, players }
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.data.with_file_name(name)
    }

    async fn command(&self, arguments: &[&str]) -> (bool, String) {
        run(server(&self.data).current_dir(self.beside("")).args(arguments)).await
    }

    /// Leaves everything in parlor.db, as a clean stop does.
    async fn stop(&mut self) {
        self.child.kill().await.unwrap();
        assert!(self.command(&["forget", "nobody"]).await.0);
    }

    /// The pile and the number of past rounds, as the next server has them.
    async fn after_restart(&self) -> Value {
        let (mut child, address) = start(&mut server(&self.data)).await;
        let mut back = Client::connect(address).await;
        let rounds = back.ask(json!({"type": "results"})).await["results"].as_array().unwrap().len();
        back.ask(self.players[0].resume()).await;
        child.kill().await.unwrap();
        json!([back.room["game"]["pile"], rounds])
    }

    /// Every command but `repair` and `restore` must name the damage, and change no byte.
    async fn expect_damage(&self, cause: &str) {
        let before = files(&self.data);
        for command in [&[][..], &["check"], &["backup", "copy.db"], &["forget", "Ada"]] {
            let (worked, said) = self.command(command).await;
            assert!(!worked && said.contains("is damaged") && said.contains(cause), "{command:?}: {said}");
            assert!(files(&self.data) == before && !self.beside("copy.db").exists(), "{command:?}");
        }
    }
}

fn files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let read = |file: fs::DirEntry| Some((file.file_name().into_string().ok()?, fs::read(file.path()).ok()?));
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().flatten().filter_map(read).collect();
    files.sort();
    files
}

fn edit(file: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(file).unwrap();
    change(&mut bytes);
    fs::write(file, bytes).unwrap();
}

fn zero_the_index_of_rounds(database: &Path) {
    let db = rusqlite::Connection::open(database).unwrap();
    let query = "SELECT rootpage FROM sqlite_schema WHERE name = 'public_rounds'";
    let page = db.query_row(query, [], |row| row.get::<_, u32>(0)).unwrap() as usize;
    drop(db);
    edit(database, |bytes| bytes[(page - 1) * 4096..][..4096].fill(0));
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_whose_files_are_taken_away_says_so_and_acknowledges_nothing() {
    type Harm = fn(&Path);
    let harms: [(&str, Harm); 6] = [
        ("parlor.db was deleted or replaced", |data| fs::remove_dir_all(data).unwrap()),
        ("parlor.db was deleted or replaced", |data| {
            fs::copy(data.join("parlor.db"), data.join("copy")).unwrap();
            fs::rename(data.join("copy"), data.join("parlor.db")).unwrap();
        }),
        ("parlor.db was overwritten", |data| {
            fs::copy(data.with_file_name("copy.db"), data.join("parlor.db")).unwrap();
        }),
        ("parlor.db-wal was overwritten", |data| fs::write(data.join("parlor.db-wal"), "").unwrap()),
        ("parlor.db-shm was deleted or replaced", |data| {
            fs::remove_file(data.join("parlor.db-shm")).unwrap()
        }),
        ("parlor.db-wal was deleted or replaced", |data| {
            fs::remove_file(data.join("parlor.db-wal")).unwrap()
        }),
    ];
    let trials = harms.into_iter().enumerate().map(async |(trial, (cause, harm))| {
        let mut evening = Evening::begin().await;
        assert!(evening.command(&["backup", "copy.db"]).await.0);
        harm(&evening.data);
        // Half of the servers notice while nobody moves.
        if trial % 2 == 0 {
            wait_for_page(evening.address, "/healthz", &format!("{cause} while the server ran")).await;
        }
        evening.players[0].until(|room| room["turn"] == 4).await;
        assert_eq!(evening.players[0].act(take(1)).await, "unavailable", "{cause}");
        assert_eq!(get(evening.address, "/healthz").await, (503, format!("{cause} while the server ran\n")));
        evening
    });
    let mut without_log = futures_util::future::join_all(trials).await.pop().unwrap();
    without_log.child.kill().await.unwrap();
    assert!(fs::read_to_string(without_log.beside("log")).unwrap().contains("parlor.db-wal was deleted"));
    assert_eq!(without_log.after_restart().await, json!([26, 1]));
}

#[cfg(unix)]
#[tokio::test]
async fn a_deleted_lock_lets_no_second_server_in_and_harmless_visitors_stop_nothing() {
    let mut evening = Evening::begin().await;
    fs::remove_file(evening.data.join("parlor.lock")).unwrap();
    let (started, said) = evening.command(&[]).await;
    assert!(!started && said.contains("in use by another server"), "{said}");

    let database = fs::File::options().write(true).open(evening.data.join("parlor.db")).unwrap();
    database.set_modified(std::time::UNIX_EPOCH).unwrap();
    for command in [&["check"][..], &["forget", "nobody"], &["backup", "copy.db"]] {
        play(&mut evening.players, take(1)).await;
        assert!(evening.command(command).await.0, "{command:?}");
    }
    play(&mut evening.players, take(1)).await;
    assert_eq!(get(evening.address, "/healthz").await.0, 200);
}

#[tokio::test]
async fn a_zeroed_page_is_reported_and_repair_keeps_every_game() {
    let mut evening = Evening::begin().await;
    evening.stop().await;
    assert!(
        evening.command(&["check"]).await.1.contains("is sound: 2 open rooms, 0 groups and 1 past round.")
    );
    zero_the_index_of_rounds(&evening.data.join("parlor.db"));
    evening.expect_damage("").await;

    let damaged = fs::read(evening.data.join("parlor.db")).unwrap();
    assert!(evening.command(&["repair"]).await.1.contains("Kept 2 open rooms, 0 groups and 1 past round."));
    assert!(fs::read(evening.data.join("replaced-1/parlor.db")).unwrap() == damaged);
    assert_eq!(evening.after_restart().await, json!([26, 1]));
}

#[tokio::test]
async fn damage_in_a_store_too_large_to_check_at_start_turns_the_server_unhealthy_for_good() {
    let mut evening = Evening::begin().await;
    evening.stop().await;
    let database = evening.data.join("parlor.db");
    zero_the_index_of_rounds(&database);
    fs::File::options().write(true).open(database).unwrap().set_len(33 << 20).unwrap();
    let (_child, address) = start(&mut server(&evening.data)).await;
    let mut players = table(address, coins(10)).await;
    for _ in 0..3 {
        play(&mut players, take(3)).await;
    }
    players[1].until(|room| room["turn"] == 3).await;
    assert_eq!(players[1].act(take(1)).await, "unavailable");
    play(&mut table(address, coins(10)).await, take(1)).await;
    assert_eq!(get(address, "/healthz").await, (503, "the store is damaged\n".into()));
}

#[tokio::test]
async fn a_database_that_is_cut_short_or_gone_is_not_taken_for_a_new_one() {
    let mut evening = Evening::begin().await;
    evening.child.kill().await.unwrap();
    let database = evening.data.join("parlor.db");
    let whole = fs::read(&database).unwrap();
    fs::write(&database, "").unwrap();
    evening.expect_damage("parlor.db is empty").await;
    assert!(evening.command(&["repair"]).await.1.contains("can be repaired"));
    fs::remove_file(&database).unwrap();
    evening.expect_damage("parlor.db is missing").await;

    fs::write(&database, whole).unwrap();
    evening.stop().await;
    edit(&database, |bytes| bytes.truncate(bytes.len() / 2));
    evening.expect_damage("malformed").await;
    edit(&database, |bytes| bytes.truncate(4096));
    assert!(evening.command(&["repair"]).await.1.contains("Kept 0 open rooms"));
    assert!(evening.command(&["check"]).await.0);
    fs::write(&database, "").unwrap();
    evening.expect_damage("parlor.db is empty").await;
}

#[tokio::test]
async fn a_log_that_has_lost_moves_is_reported_and_repair_keeps_those_before_them() {
    let mut evening = Evening::begin().await;
    let log = evening.data.join("parlor.db-wal");
    let four_moves = fs::metadata(&log).unwrap().len() as usize;
    for _ in 0..4 {
        play(&mut evening.players, take(1)).await;
    }
    evening.child.kill().await.unwrap();
    let mut bytes = fs::read(&log).unwrap();
    fs::remove_file(&log).unwrap();
    evening.expect_damage("parlor.db-wal was deleted").await;
    bytes[four_moves + 100] ^= 1;
    fs::write(&log, bytes).unwrap();
    evening.expect_damage("hides the changes after it").await;

    assert!(evening.command(&["repair"]).await.0);
    assert_eq!(evening.after_restart().await, json!([26, 1]));
}

#[tokio::test]
async fn check_names_a_room_whose_records_do_not_replay_and_repair_drops_only_that() {
    let mut evening = Evening::begin().await;
    evening.stop().await;
    let code = evening.players[0].room["code"].as_str().unwrap();
    let db = rusqlite::Connection::open(evening.data.join("parlor.db")).unwrap();
    db.execute("DELETE FROM journal WHERE number = 1 AND code = ?", [code]).unwrap();
    drop(db);
    let (sound, said) = evening.command(&["check"]).await;
    assert!(!sound && said.contains(code), "{said}");
    assert!(evening.command(&["repair"]).await.0);
    assert!(
        evening.command(&["check"]).await.1.contains("is sound: 1 open room, 0 groups and 1 past round.")
    );
}

#[tokio::test]
async fn a_backup_of_a_running_server_is_restored_only_if_it_is_sound_and_the_server_has_stopped() {
    let mut evening = Evening::begin().await;
    for _ in 0..2 {
        assert!(evening.command(&["backup", "copy.db"]).await.0);
        play(&mut evening.players, take(1)).await;
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(evening.beside("copy.db")).unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert!(evening.command(&["backup", "data/parlor.db"]).await.1.contains("belongs to the store itself"));
    let (restored, said) = evening.command(&["restore", "copy.db"]).await;
    assert!(!restored && said.contains("Stop it first"), "{said}");
    evening.child.kill().await.unwrap();

    let (before, copy) = (files(&evening.data), fs::read(evening.beside("copy.db")).unwrap());
    fs::write(evening.beside("text"), "a shopping list").unwrap();
    fs::write(evening.beside("half"), &copy[..copy.len() / 2]).unwrap();
    fs::write(evening.beside("short"), &copy[..copy.len() - 1]).unwrap();
    fs::write(evening.beside("zeroed"), &copy).unwrap();
    zero_the_index_of_rounds(&evening.beside("zeroed"));
    for file in ["missing", "text", "half", "short", "zeroed", "data/parlor.db"] {
        let (restored, said) = evening.command(&["restore", file]).await;
        assert!(!restored && said.contains("cannot be restored"), "{file}: {said}");
        assert!(files(&evening.data) == before, "{file}");
    }

    assert!(evening.command(&["restore", "copy.db"]).await.1.contains("replaced-1"));
    assert_eq!(evening.after_restart().await, json!([25, 1]));
    evening.data = evening.beside("elsewhere");
    assert!(evening.command(&["restore", "copy.db"]).await.0);
    assert_eq!(evening.after_restart().await, json!([25, 1]));
}
