//! Runs the built tool against a real server.

use parlor_server::{Config, Server};
use serde_json::{Value, json};
use tokio::process::Command;

#[tokio::test]
async fn every_scenario_runs_and_a_refusal_is_an_error() {
    let mut config = Config::default();
    config.listen = Some("127.0.0.1:0".parse().unwrap());
    config.max_rate = 0;
    config.max_spectators = 3;
    let server = Server::bind(config).await.unwrap();
    let address = server.local_addr().to_string();
    let load = async |flags: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlor-load"));
        command.args(["--json", "--server", &address]).args(flags.split(' '));
        let output = command.output().await.unwrap();
        let figures = serde_json::from_slice(&output.stdout).unwrap_or(Value::Null);
        (output.status.success(), figures, String::from_utf8(output.stderr).unwrap())
    };
    let scenarios = async {
        let (_, empty, _) = load("--queries 2").await;
        let (passed, filled, log) = load("--fill 45 --rooms 3").await;
        assert!(passed && filled["rounds"] == 45, "{filled} {log}");
        let (_, full, _) = load("--queries 2").await;
        assert!(full["results_bytes"].as_u64() > empty["results_bytes"].as_u64(), "{full}");

        let (passed, played, log) =
            load("--players 7 --seconds 1 --warm-up 0 --churn --spectators 3 --deaf 1").await;
        assert!(passed, "{played} {log}");
        assert_eq!(
            json!([played["rooms"], played["players"], played["reading_spectators"]]),
            json!([4, 9, 2])
        );

        let (passed, contests, log) =
            load("--rooms 0 --groups 3 --members 3 --think-ms 10 --seconds 1 --warm-up 0").await;
        assert!(passed && contests["members"] == 9, "{contests} {log}");

        let (passed, bots, log) = load("--rooms 1 --hard-bots 1 --seconds 1 --warm-up 0").await;
        assert!(passed && bots["errors"] == 0, "{bots} {log}");

        let (passed, entered, log) = load("--enter 2 --queriers 2").await;
        assert!(passed, "{entered} {log}");
        for figure in ["join_stored", "join_loaded", "watch_stored", "watch_loaded"] {
            assert!(entered[format!("{figure}_max_ms")].is_number(), "{entered}");
        }

        let (passed, _, log) = load("--rooms 0 --spectators 4").await;
        assert!(!passed && log.contains("room_full"), "{log}");
    };
    server.run(scenarios).await;
}
