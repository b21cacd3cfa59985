"""The released terminal client on the new server, the new one on the released server, and an upgrade."""

import json
import string

import pytest

# The letters that are left over answer "Rematch?", so none may mean yes.
LETTERS = "".join(f"{letter}\n" for letter in string.ascii_lowercase if letter not in "jy")
# A card that does not follow suit only costs its line, so one of every twelve lines is played.
CARDS = "".join(f"{number}\n" for number in range(1, 13)) * 12
ROUNDS = {
    "coins": ("--pile 11 --bots 1 --level hard", "3\n2\n1\n" * 4),
    "hangman": ("--seats 1 --language de", LETTERS),
    "tricks": ("--seats 3 --bots 2 --level easy", CARDS),
}
mixed = pytest.mark.parametrize("client, server", [("released", "new"), ("new", "released")])


def hear(client, condition):
    for line in client.stdout:
        if condition(message := json.loads(line)):
            return message
    pytest.fail(f"the client ended with status {client.wait()}")


def take(client, room, count):
    move = {"type": "move", "turn": room["turn"], "action": {"kind": "take", "count": count}}
    print(json.dumps(move), file=client.stdin, flush=True)


def my_turn(message):
    return message["type"] == "room" and message["to_move"] == message["you"]


def contains(new, released):
    """Whether `new` is `released` with at most further fields."""
    if isinstance(released, dict):
        return all(key in new and contains(new[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(new) == len(released) and all(map(contains, new, released))
    return new == released


@mixed
@pytest.mark.parametrize("game", ROUNDS)
def test_a_round_is_played_and_looked_up(computer, client, server, game):
    computer.serve(server)
    options, typed = ROUNDS[game]
    computer.run(client, f"--name Ada create {game} {options}", typed)
    [result] = computer.query(client, f"results {game}")["results"]
    assert result["names"][0] == "Ada"
    for command in ["results", f"leaderboard {game}", f"replay {result['result']}"]:
        assert "Ada" in computer.run(client, command)
        assert contains(computer.query("new", command), computer.query("released", command))


@pytest.mark.parametrize("server", ["released", "new"])
def test_a_released_and_a_new_client_play_each_other(computer, server):
    computer.serve(server)
    ada = computer.client("released", "--json --name Ada create coins --pile 10")
    code = hear(ada, lambda message: message["type"] == "seated")["room"]
    assert code in computer.run("new", "list") and code in computer.run("released", "list")
    bob = computer.client("new", f"--json --name Bob join {code}")
    for client, count, pile in [(ada, 3, 10), (bob, 3, 7), (ada, 3, 4), (bob, 1, 1)]:
        take(client, hear(client, lambda m, pile=pile: my_turn(m) and m["game"]["pile"] == pile), count)
    for client in (ada, bob):
        assert hear(client, lambda message: message.get("status") == "finished")["winners"] == [2]


def test_an_upgrade_of_both_programs_keeps_the_results_and_a_seat_in_mid_round(computer):
    server = computer.serve("released")
    computer.run("released", f"--name Bob create hangman {ROUNDS['hangman'][0]}", LETTERS)
    before = computer.query("released", "results")
    ada = computer.client("released", "--json --name Ada create coins --pile 11 --bots 1")
    take(ada, hear(ada, my_turn), 3)
    pile = hear(ada, lambda message: my_turn(message) and message["turn"] == 2)["game"]["pile"]
    for process in (ada, server):
        process.kill()
        process.wait()

    computer.serve("new")
    assert contains(computer.query("new", "results"), before)
    room = hear(computer.client("new", "--json resume"), my_turn)
    assert (room["turn"], room["game"]["pile"], room["seats"][0]["name"]) == (2, pile, "Ada")
