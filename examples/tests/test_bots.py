"""Both example bots, run as their users run them."""

import sys
from pathlib import Path

import pytest
from classroom import BINARIES

PYTHON = [sys.executable, Path(__file__).parents[1] / "python" / "coins_bot.py"]


@pytest.fixture(params=[PYTHON, [BINARIES / "coins-bot"]], ids=["python", "rust"])
def start_bot(request, server):
    return lambda code: server.school.run([*request.param, code, server.school.address])


def ending(bot):
    status = bot.ends()
    return bot.output.strip(), status


def test_the_bot_wins_what_can_be_won_and_then_frees_its_seat(server, start_bot):
    host = server.client()
    code = host.ask("create", game={"kind": "coins", "min_pile": 12, "max_pile": 12})["room"]
    # The second time the bot joins a finished room, and has to open with a pile that cannot be won.
    for said in ["I won.", "I lost."]:
        bot = start_bot(code)
        if said == "I lost.":
            host.wait_for(lambda room: room["seats"][1])
            host.ask("rematch")
        host.finish_round(lambda game: {"kind": "take", "count": game["pile"] % 4 or 2})
        assert ending(bot) == (said, 0)
        host.wait_for(lambda room: room["seats"][1] is None)


def test_the_bot_says_why_it_cannot_join(server, start_bot):
    refusal = server.client().ask("join", room="BBBBBB", expect="no_such_room")
    assert ending(start_bot("BBBBBB")) == (refusal["message"], 1)


def test_the_bot_leaves_a_room_of_another_game(server, start_bot):
    host = server.client()
    said, _ = ending(start_bot(host.ask("create", game={"kind": "tricks"})["room"]))
    assert said == "I can only play coins."
    host.ask("ping")
    host.wait_for(lambda room: room["seats"][1] is None)
