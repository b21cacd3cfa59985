//! What runs on a machine. The server and the listener are this test program, started again in a role, since
//! cargo gives a package's tests no other package's binary.

use std::process::Command;
use std::{env, io};

use mdns_sd::{ServiceDaemon, ServiceEvent};
use parlor_server::{Config, Server};
use serde_json::Value;
use tempfile::TempDir;

use crate::network::{Machine, Process};

/// A real `parlor --json`.
pub struct Player {
    pub process: Process,
    _home: TempDir,
}

impl Player {
    pub fn start(machine: &Machine, arguments: &str) -> Self {
        let home = TempDir::new().unwrap();
        let mut parlor = machine.command(env!("CARGO_BIN_EXE_parlor"));
        parlor.env("HOME", home.path()).arg("--json").args(arguments.split(' '));
        Self { process: Process::start(&mut parlor), _home: home }
    }

    #[track_caller]
    pub fn hears(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.process.find(|line| serde_json::from_str(line).ok().filter(&wanted))
    }
}

/// Prints `urls: …`, and serves until its input ends. `LISTEN` and `NO_ANNOUNCE` are its flags.
pub fn server(machine: &Machine) -> Command {
    in_role(machine, "server")
}

/// Prints `found: …` and `gone: …` for announcements.
pub fn listener(machine: &Machine) -> Command {
    in_role(machine, "listener")
}

fn in_role(machine: &Machine, role: &str) -> Command {
    let mut command = machine.command(env::current_exe().unwrap());
    command.args(["--exact", "roles::play_a_role", "--ignored", "--nocapture"]).env("NAMESPACE_ROLE", role);
    command
}

#[tokio::test]
#[ignore = "the other tests start it inside a namespace"]
async fn play_a_role() {
    let role = env::var("NAMESPACE_ROLE");
    let input_ends = async {
        tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink())).await.unwrap().unwrap();
    };
    match role.as_deref() {
        Ok("server") => serve(input_ends).await,
        Ok("listener") => tokio::select! { () = listen() => {}, () = input_ends => {} },
        _ => {}
    }
}

async fn serve(stop: impl Future<Output = ()>) {
    let mut config = Config::default();
    config.listen = env::var("LISTEN").ok().map(|address| address.parse().unwrap());
    config.announce = env::var_os("NO_ANNOUNCE").is_none();
    let server = Server::bind(config).await.unwrap();
    println!("urls: {}", server.urls().join(" "));
    server.run(stop).await;
}

async fn listen() {
    let events = ServiceDaemon::new().unwrap().browse("_parlor._tcp.local.").unwrap();
    while let Ok(event) = events.recv_async().await {
        match event {
            ServiceEvent::ServiceResolved(service) => {
                let mut ips: Vec<_> = service.get_addresses().iter().map(|ip| ip.to_ip_addr()).collect();
                ips.sort();
                ips.dedup();
                let [id, password] = ["id", "password"].map(|key| service.get_property_val_str(key).unwrap());
                println!("found: {ips:?} port={} password={password} id={id}", service.port);
            }
            ServiceEvent::ServiceRemoved(_, name) => println!("gone: {name}"),
            _ => {}
        }
    }
}
