//! What the owner of the data folder can do with its groups: `link` and `forget --group`.

use std::fs;
use std::path::Path;

use parlor_tests::*;
use serde_json::json;

use crate::process::{run, server, start};

async fn link(data: &Path) -> String {
    let (worked, said) = run(server(data).args(["link", "--listen", "8000"])).await;
    assert!(worked, "{said}");
    said
}

#[tokio::test]
async fn the_key_outlasts_a_restart_and_a_restore_and_is_in_no_backup() {
    let root = tempfile::tempdir().unwrap();
    let (data, copy) = (root.path().join("data"), root.path().join("copy.db"));
    assert!(run(server(&data).arg("link")).await.1.contains("no Parlor data"));
    let (mut child, _) = start(&mut server(&data)).await;
    let first = link(&data).await;
    let key = first.trim().strip_prefix("http://localhost:8000/g#key=").unwrap();
    let public = run(server(&data).args(["link", "--public-url", "https://club.example/games/"])).await;
    assert_eq!(public.1, format!("https://club.example/games/g#key={key}\n"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(data.join("parlor.key")).unwrap().permissions().mode() & 0o777, 0o600);
    }

    assert!(!run(server(&data).arg("backup").arg(data.join("parlor.key"))).await.0);
    assert!(run(server(&data).arg("backup").arg(&copy)).await.0);
    assert!(!String::from_utf8_lossy(&fs::read(&copy).unwrap()).contains(key));
    child.kill().await.unwrap();
    assert!(run(server(&data).arg("restore").arg(&copy)).await.0);
    let _running = start(&mut server(&data)).await;
    assert_eq!(link(&data).await, first);
}

#[tokio::test]
async fn a_missing_or_broken_key_is_made_anew_but_not_behind_a_running_server() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, _) = start(&mut server(data.path())).await;
    let first = link(data.path()).await;
    fs::remove_file(data.path().join("parlor.key")).unwrap();
    assert!(!run(server(data.path()).arg("link")).await.0);
    child.kill().await.unwrap();
    let second = link(data.path()).await;
    assert!(second != first && second == link(data.path()).await);

    fs::write(data.path().join("parlor.key"), "").unwrap();
    let _running = start(&mut server(data.path())).await;
    assert_eq!(link(data.path()).await.len(), first.len());
}

#[tokio::test]
async fn forget_lists_the_groups_that_have_a_name_and_touches_only_the_one_that_is_named() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, address) = start(&mut server(data.path())).await;
    let mut codes = Vec::new();
    for title in ["5a", "7b"] {
        let mut leader = Client::connect(address).await;
        let code = leader.ask(json!({"type": "create_group", "title": title})).await["group"].clone();
        let join = json!({"type": "join_group", "group": code, "name": "Ada"});
        assert_eq!(Client::connect(address).await.outcome(join).await, "entered");
        codes.push(code.as_str().unwrap().to_owned());
    }
    let forget = async |more: &[&str]| run(server(data.path()).args(["forget", "ada"]).args(more)).await;
    let (worked, said) = forget(&["--group", &codes[0]]).await;
    assert!(!worked && said.contains("stop the server"), "{said}");
    child.kill().await.unwrap();

    for _ in 0..2 {
        let said = forget(&[]).await.1;
        assert!(said.contains(&format!("{}  5a", codes[0])) && said.contains(&codes[1]), "{said}");
    }
    assert!(!forget(&["--group", "no code"]).await.0);
    assert!(forget(&["--group", &codes[0].to_lowercase()]).await.0);
    assert!(!forget(&["--group", &codes[0]]).await.0);
    let said = forget(&[]).await.1;
    assert!(!said.contains(&codes[0]) && said.contains(&codes[1]), "{said}");
}
