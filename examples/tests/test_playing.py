"""The kit and `parlor bot` in rooms and contests, over time and over different connections."""

import re
import select
import socket
import ssl
import subprocess
import threading
from contextlib import suppress

import pytest
from classroom import BINARIES, PUPILS_PYTHON

PERFECT = "return game.pile % 4 or 1"


@pytest.fixture(params=["kit", "parlor bot"])
def enter(request, school):
    """Starts a bot of either sort, whose `choose` has this body."""

    def parlor_bot(name, body):
        source = "import json, types\ndef choose(game):\n" + "".join(
            f"    {line}\n" for line in body.split("\n")
        )
        source += "while True:\n    print(choose(types.SimpleNamespace(**json.loads(input()))))\n"
        command = [BINARIES / "parlor", "bot", school.link, "--name", name, "--", PUPILS_PYTHON, "-c", source]
        program = school.run(command)
        program.says("is in")
        return program

    return school.enter if request.param == "kit" else parlor_bot


def test_practice_is_not_listed_and_links_to_a_lost_round(school):
    said = school.practise("return 1.0", "'Coins', level='hard', rounds=150, min_pile=30")
    assert "Won 0 of 150, drew 0 and lost 150. Forfeits: 0." in said
    teacher = school.teacher()
    replay = teacher.ask("replay", result=re.search(f"{school.url}/#replay=(.*)", said)[1])
    assert replay["winners"] == [2]
    assert teacher.ask("results")["results"] == [] and teacher.ask("list")["rooms"] == []
    assert not any(school.refusals().values())


def test_a_bot_can_set_a_word_and_guess_one(school):
    body = "return 'quiz' if game.pattern is None else 'zzzz' if not game.wrong_words else game.legal[0]"
    assert "Forfeits: 0." in school.practise(body, "'hangman', 'easy', rounds=2, seats=2")


def test_a_bot_plays_round_after_round_against_a_person_in_a_room(school, enter):
    host = school.teacher()
    code = host.ask("create", name="Cy", game={"kind": "coins", "min_pile": 12, "max_pile": 12})["room"]
    school.link = f"{school.url}/r/{code.lower()}/"
    bot = enter("Ada", PERFECT)
    for number in (1, 2):
        while True:
            room = host.sees("room", lambda room: room["to_move"] == 1 or room["status"] == "finished")
            if room["status"] == "finished":
                break
            host.ask("move", turn=room["turn"], action={"kind": "take", "count": 1})
        bot.says(f"Round {number}: won")
        host.sees("room", lambda room: room["seats"][1]["rematch"])
        host.ask("rematch")
    assert "Coins against Cy." in bot.output


def test_after_an_edit_it_is_the_same_member_and_the_old_run_stops(school, enter):
    school.open_group()
    first, _ = enter("Ada", "return 1"), school.enter("Bob", "return 1")
    second = enter("Ada", PERFECT)
    first.says("started again elsewhere")
    assert first.ends() == 1
    school.league(rounds=4)
    second.says(r"Rank: 1 of 2\. Score: 4\. Rounds: 4\. Forfeits: 0\.")
    assert list(school.leader.standings()) == ["Ada", "Bob"]

    second.stop()
    assert enter("ada", PERFECT).output.startswith("Ada is in")


def test_each_failing_bot_forfeits_with_its_cause_and_plays_on(school, enter):
    school.open_group()
    school.enter("Ada", PERFECT)
    school.enter("Loops", "while True:\n    pass", ", seconds=0.2")
    bots = [enter("Crashes", "return 1 / 0"), enter("Cheats", "return game.pile")]
    school.league(rounds=4)
    assert school.leader.standings()["Ada"]["score"] == 12
    causes = {(row["name"], row["cause"]) for row in school.leader.ask("report")["rows"] if row["forfeit"]}
    # After a table without a move, its next table may begin before its `ready` has arrived.
    causes.discard(("Loops", "absent"))
    assert causes == {("Loops", "timeout"), ("Crashes", "crash"), ("Cheats", "illegal_move")}
    for bot, explanation in zip(bots, ["ZeroDivisionError", "You may take at most 3."], strict=True):
        bot.says("Rounds: 12")
        assert explanation in bot.output


def test_a_contest_goes_on_after_the_server_was_killed(school, enter):
    school.server.stop()
    school.start_server("--data=data")
    school.open_group()
    # It waits in its first move, so that the server dies in the middle of a round.
    waits = "import os, sys, time\nprint('thinking', file=sys.stderr, flush=True)\n"
    waits += "while not os.path.exists('go'): time.sleep(0.01)"
    bots = [enter("Ada", f"{waits}\n{PERFECT}"), school.enter("Bob", "return 1")]
    school.league(rounds=10)
    bots[0].says("thinking")
    school.server.process.kill()
    school.server.ends()
    (school.folder / "go").touch()
    school.start_server("--data=data")
    for bot in bots:
        bot.says("Connected again")
        bot.says(r"Rounds: 10\. Forfeits: 0\.")


def test_a_pause_costs_nothing_and_people_can_be_in_the_contest(school, enter):
    school.open_group()
    bot = enter("Ada", PERFECT)
    leader = school.leader
    leader.ask("join_group", group=school.entered["group"], name="Cy")
    leader.ask("start_contest", format="league", game={"kind": "coins"}, rounds=2)
    while True:
        room = leader.sees("room", lambda room: room["legal"] or room["status"] == "finished")
        if room["legal"]:
            leader.ask("move", turn=room["turn"], action=room["legal"][0])
            leader.ask("set_group", paused=True)
            leader.ask("set_group", paused=False)
        elif room["round"] == 2:
            break
        else:
            leader.sees("room", lambda room: room["round"] == 2)
    bot.says(r"Rounds: 2\. Forfeits: 0\.")


def test_a_bot_that_is_removed_stops(school, enter):
    school.open_group()
    bot = enter("Ada", PERFECT)
    member = school.leader.sees("group", lambda group: group["members"])["members"][0]["id"]
    school.leader.ask("remove_member", member=member)
    bot.says("no longer in the room or group")
    assert bot.ends() == 1


def test_a_password_is_asked_for_and_checked(unopened):
    school = unopened
    school.start_server("--memory", "--password=sesame")
    for password, said in [(None, "needs a password"), ("tahini", "missing or wrong"), ("sesame", "Won")]:
        school.bot(
            "return 1", f"practise(choose, {school.url!r}, 'coins', rounds=1, password={password!r})"
        ).says(said)


def test_wss_works_through_a_proxy_with_a_path_and_checks_the_certificate(school):
    key, certificate = school.folder / "key.pem", school.folder / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        [*make.split(), *names, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    listener = school.enter_context(socket.create_server(("127.0.0.1", 0)))
    threading.Thread(target=proxy, args=(listener, tls, school.address), daemon=True).start()

    call = f"practise(choose, 'https://127.0.0.1:{listener.getsockname()[1]}/games/', 'coins', rounds=2)"
    school.bot("return 1", call).says("is not trusted")
    school.bot("return 1", call, SSL_CERT_FILE=str(certificate)).says(r"Won \d of 2")


def proxy(listener, tls, address):
    """Serves one connection at a time, under the path /games."""
    host, port = address.split(":")
    while listener.fileno() >= 0:
        with (
            suppress(OSError),
            tls.wrap_socket(listener.accept()[0], server_side=True) as client,
            socket.create_connection((host, int(port))) as server,
        ):
            server.sendall(client.recv(16384).replace(b"GET /games/", b"GET /"))
            other = {client: server, server: client}
            while data := (source := select.select(list(other), [], [])[0][0]).recv(16384):
                other[source].sendall(data)
