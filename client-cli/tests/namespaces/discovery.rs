//! The client's side of discovery, and `parlor host` on a real network.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::network::{Lan, Machine, Process};
use crate::roles::Player;

fn parlor(machine: &Machine, home: &TempDir, arguments: &str) -> Command {
    let mut command = machine.command(env!("CARGO_BIN_EXE_parlor"));
    command.env("HOME", home.path()).args(arguments.split(' '));
    command
}

/// Hosts a game in line mode, and gives its code.
fn host(machine: &Machine, home: &TempDir, options: &str) -> (Process, String) {
    let mut process = Process::start(&mut parlor(machine, home, &format!("host tricks {options}")));
    let code = process.after("Room ")[..6].to_owned();
    (process, code)
}

/// A new server takes a moment to make sure that its name is its own.
fn wait_until_discovered(machine: &Machine, home: &TempDir, count: usize) -> Vec<Value> {
    let search = |_| {
        let output = parlor(machine, home, "discover --json").output().unwrap();
        let servers = serde_json::from_slice::<Value>(&output.stdout).ok()?["servers"].as_array()?.clone();
        (servers.len() == count).then_some(servers)
    };
    (0..10).find_map(search).unwrap_or_else(|| panic!("{count} servers were not discovered"))
}

#[test]
fn six_letters_are_all_that_a_friend_types() {
    let Some(lan) = Lan::new() else { return };
    let ([first, second], home) = ([1, 2].map(|number| lan.machine(number)), TempDir::new().unwrap());
    let (mut ada, code) = host(&first, &home, "--name Ada");
    assert_eq!(ada.after("parlor join "), format!("{code} --server 192.168.7.1:7275"));
    let servers = wait_until_discovered(&second, &home, 1);
    assert_eq!(servers[0]["password"], json!(false));

    let mut bob = Process::start(&mut parlor(&second, &home, &format!("join {code} --name Bob")));
    assert!(bob.after("Using the server").contains(servers[0]["name"].as_str().unwrap()));
    ada.after("Bob has joined.");
    Process::start(&mut parlor(&second, &home, "discover")).after(":7275");
}

#[test]
fn among_several_servers_a_public_room_is_found_and_a_private_one_is_asked_about() {
    let Some(lan) = Lan::new() else { return };
    let ([first, second, third], home) =
        ([1, 2, 3].map(|number| lan.machine(number)), TempDir::new().unwrap());
    let (mut public, public_code) = host(&first, &home, "--name Ada");
    let (mut private, private_code) = host(&second, &home, "--private --password sesame");
    wait_until_discovered(&third, &home, 2);

    let _bob = Player::start(&third, &format!("join {public_code} --name Bob"));
    public.after("Bob has joined.");

    let undecided = parlor(&third, &home, &format!("join {private_code} --json")).output().unwrap();
    assert!(!undecided.status.success() && String::from_utf8_lossy(&undecided.stderr).contains("--server"));

    let mut cy = Process::start(&mut parlor(
        &third,
        &home,
        &format!("join {private_code} --name Cy --password sesame"),
    ));
    let number = cy.find(|line| {
        (line.contains("7.2:7275") || line.contains("::2]:7275")).then(|| line.trim()[..1].to_owned())
    });
    cy.say(number);
    cy.after("Send your password to");
    cy.say("y");
    private.after("Cy has joined.");
}

#[test]
fn a_second_host_on_a_machine_takes_a_free_port_and_is_found_after_the_first_is_tried() {
    let Some(lan) = Lan::new() else { return };
    let (machine, home) = (lan.machine(1), TempDir::new().unwrap());
    let (mut first, first_code) = host(&machine, &home, "--name Ada");
    let (mut second, second_code) = host(&machine, &home, "--name Bob");
    assert!(!second.after("--server 192.168.7.1:").starts_with("7275"));
    wait_until_discovered(&machine, &home, 2);
    let _guests =
        [&first_code, &second_code].map(|code| Player::start(&machine, &format!("join {code} --name Cy")));
    first.after("Cy has joined.");
    second.after("Cy has joined.");
}

#[test]
fn where_nothing_is_heard_the_client_names_multicast_and_the_server_option() {
    let Some(lan) = Lan::new() else { return };
    let ([first, second], home) = ([1, 2].map(|number| lan.machine(number)), TempDir::new().unwrap());
    let (_ada, code) = host(&first, &home, "--no-announce");
    for command in ["discover".to_owned(), format!("join {code}")] {
        let output = parlor(&second, &home, &command).output().unwrap();
        let sentence = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && sentence.contains("multicast") && sentence.contains("--server"),
            "{sentence}"
        );
    }
}

#[test]
fn a_local_game_listens_on_loopback_alone_and_lets_no_other_user_in() {
    let Some(lan) = Lan::new() else { return };
    let (machine, home) = (lan.machine(1), TempDir::new().unwrap());
    let mut game = Process::start(&mut parlor(&machine, &home, "local coins"));
    game.after("Name of player 1");
    let sockets = machine.shell("ss --no-header --listening --tcp --udp --numeric");
    let addresses: Vec<&str> = sockets.lines().filter_map(|line| line.split_whitespace().nth(4)).collect();
    assert!(addresses.len() == 1 && addresses[0].starts_with("127.0.0.1:"), "{sockets}");
    let intruder = parlor(&machine, &home, &format!("list --server {}", addresses[0])).output().unwrap();
    assert!(String::from_utf8_lossy(&intruder.stderr).contains("needs a password"));
}

#[test]
fn a_running_client_resume_and_the_leader_find_a_server_at_its_new_address() {
    let Some(lan) = Lan::new() else { return };
    let [before, class, after] = [1, 2, 3].map(|number| lan.machine(number));
    let [host, teacher, ada, bob] = [(); 4].map(|()| TempDir::new().unwrap());
    let serve = |machine| {
        let mut server = Process::start(&mut parlor(
            machine,
            &host,
            &format!("host coins --data {}/data", host.path().display()),
        ));
        server.after("Room ");
        server
    };
    let start = |home, command: &str| Process::start(&mut parlor(&class, home, command));
    let server = serve(&before);
    let code = start(&teacher, "group new --server 192.168.7.1").after("Group ");
    let join = |home, name| {
        let mut member = start(home, &format!("join {code} --server 192.168.7.1 --name {name}"));
        member.after("You are ");
        member
    };
    let mut running = join(&ada, "Ada");
    drop((join(&bob, "Bob"), server));
    running.after("Reconnecting");
    before.shell("ip link set eth0 down");

    let _server = serve(&after);
    running.after("Connected again.");
    assert_eq!(start(&bob, "resume").after("You are "), "Bob.");
    start(&teacher, "group").after("192.168.7.3");
}
