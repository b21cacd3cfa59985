//! Parlor between machines: the server and each client in a network namespace of its own.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod discovery;
mod network;
mod roles;

use serde_json::json;

use network::{Lan, Process};
use roles::{Player, listener, server};

#[test]
fn four_players_on_four_machines_play_tricks_on_a_fifth() {
    let Some(lan) = Lan::new() else { return };
    let [host, first, second, third, fourth] = [1, 2, 3, 4, 5].map(|number| lan.machine(number));
    let mut server = Process::start(&mut server(&host));
    assert_eq!(server.after("urls: "), "http://192.168.7.1:7275 http://[fd07::1]:7275");

    let mut ada = Player::start(&first, "--name Ada --server 192.168.7.1 create tricks --seats 4");
    let seated = ada.hears(|message| message["type"] == "seated");
    let [code, link] = ["room", "link"].map(|field| seated[field].as_str().unwrap());
    let mut players = vec![ada];
    for (machine, arguments) in [
        (&second, format!("--name Bob join {link}")),
        (&third, format!("--name Cy --server [fd07::1] join {code}")),
        (&fourth, format!("--name Di join {code}")),
    ] {
        let mut player = Player::start(machine, &arguments);
        player.hears(|message| message["type"] == "seated");
        players.push(player);
    }

    for turn in 0..12 {
        let is_now = |room: &serde_json::Value| room["status"] == "playing" && room["turn"] == turn;
        let views: Vec<_> = players.iter_mut().map(|player| player.hears(is_now)).collect();
        let mover = views.iter().position(|view| view["you"] == view["to_move"]).unwrap();
        let action = json!({ "kind": "play", "card": views[mover]["game"]["playable"][0] });
        players[mover].process.say(json!({ "type": "move", "turn": turn, "action": action }));
    }
    for player in &mut players {
        let end = player.hears(|room| room["status"] == "finished");
        assert_eq!(end["names"], json!(["Ada", "Bob", "Cy", "Di"]));
        assert_eq!(end["game"]["tricks"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn a_server_announces_only_where_it_listens_and_says_goodbye() {
    let Some(lan) = Lan::new() else { return };
    let [host, guest] = [1, 2].map(|number| lan.machine(number));
    host.shell("ip address add 192.168.7.9/24 dev eth0");
    let mut listener = Process::start(&mut listener(&guest));
    let server = Process::start(server(&host).env("LISTEN", "192.168.7.9:8000"));

    let found = listener.after("found: ");
    let mut player = Player::start(&guest, "--server 192.168.7.9:8000");
    player.process.say(json!({ "type": "info" }));
    let info = player.hears(|message| message["type"] == "info");
    assert_eq!(found, format!("[192.168.7.9] port=8000 password=0 id={}", info["server"].as_str().unwrap()));

    // Without a goodbye, the records would outlast the test's patience.
    server.finish();
    assert!(listener.after("gone: ").ends_with("._parlor._tcp.local."));
}

#[test]
fn a_server_with_nothing_to_announce_opens_no_socket_for_it() {
    let Some(lan) = Lan::new() else { return };
    let host = lan.machine(1);
    let announces = |variable, value| {
        let mut server = Process::start(server(&host).env(variable, value));
        server.after("urls: ");
        // By its first answer, a server has begun to announce itself if it means to.
        Player::start(&host, "--server 127.0.0.1 list").hears(|message| message["type"] == "rooms");
        host.shell("ss --udp --all --numeric").contains(":5353")
    };
    assert!(announces("LISTEN", "0.0.0.0:7275"));
    assert!(!announces("LISTEN", "127.0.0.1:7275"));
    assert!(!announces("NO_ANNOUNCE", "1"));
    host.shell("ip link set eth0 down; ip link set eth0 name docker0 up");
    host.wait_until_up("docker0");
    assert!(!announces("LISTEN", "0.0.0.0:7275"));
}

#[test]
fn a_server_that_starts_before_the_network_is_found_once_it_is_there() {
    let Some(lan) = Lan::new() else { return };
    let [host, guest] = [1, 2].map(|number| lan.machine(number));
    host.shell("ip link set eth0 down");
    let mut server = Process::start(&mut server(&host));
    assert_eq!(server.after("urls: "), "http://127.0.0.1:7275");
    host.shell("ip link set eth0 up");
    assert!(Process::start(&mut listener(&guest)).after("found: ").starts_with("[192.168.7.1] port=7275"));
}

/// Switching IPv6 off in a namespace only takes its addresses away. A kernel without it refuses the socket.
#[cfg(target_env = "gnu")]
#[test]
fn a_machine_without_ipv6_serves_and_announces_over_ipv4() {
    const NO_IPV6: &str = "
        #include <errno.h>
        #include <sys/socket.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        int socket(int family, int type, int protocol) {
            return family == AF_INET6 ? (errno = EAFNOSUPPORT, -1) : syscall(SYS_socket, family, type, protocol);
        }";
    let Some(lan) = Lan::new() else { return };
    let [host, guest] = [1, 2].map(|number| lan.machine(number));
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("no-ipv6.so");
    host.shell(&format!("echo '{NO_IPV6}' | cc -shared -fPIC -x c -o '{}' -", library.display()));

    let mut server = Process::start(server(&host).env("LD_PRELOAD", library));
    assert_eq!(server.after("urls: "), "http://192.168.7.1:7275");
    assert!(Process::start(&mut listener(&guest)).after("found: ").starts_with("[192.168.7.1] port=7275"));
    Player::start(&guest, "--server 192.168.7.1 create coins").hears(|message| message["type"] == "seated");
}
