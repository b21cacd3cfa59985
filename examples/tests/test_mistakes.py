"""What a pupil is told when the strategy or the call is wrong, and what that costs."""

import re

import pytest


def test_an_exception_shows_the_pupils_line_and_the_position_once(school):
    said = school.practise(
        "pile = game.pile\nreturn pile // 0", "'coins', rounds=4, min_pile=17, max_pile=17"
    )
    assert re.search(r'bot1.py", line 5, in choose\n    return pile // 0\n[ ~^\n]*ZeroDivisionError', said)
    assert said.count("game.pile = 17") == 1 and "parlor.py" not in said
    assert "Won 0 of 4, drew 0 and lost 4. Forfeits: 4." in said


@pytest.mark.parametrize(
    ("kind", "body", "explanation"),
    [
        ("coins", "game.pile % 4", "returned nothing"),
        ("coins", "return '1'", "returned '1', which is not the right sort"),
        ("coins", "return True", "returned True, which is not the right sort"),
        ("coins", "return 1.5", "returned 1.5, which is not the right sort"),
        ("coins", "return 0", "The move 0 is not allowed. You must take at least 1."),
        ("coins", "return 10 ** 30", "You may take at most 3."),
        ("coins", "return game.piles", "There is no “piles” here, only: kind, pile,"),
        ("coins", "raise SystemExit", "line 4, in choose"),
        ("coins", "return choose(game)", "RecursionError"),
        ("hangman", "return 'e'", "The move 'e' is not allowed. “e” has been tried already."),
        ("hangman", "return 'x' * 50000", "A word may have at most 80 letters."),
        ("hangman", "return game.legal", "not the right sort"),
        ("tricks", "return 1", "returned 1, which is not the right sort"),
        ("tricks", "card = game.hand[0]\ncard.rank = 9\nreturn card", "That card is not in your hand."),
        ("four_in_a_row", "return 0", "The move 0 is not allowed."),
    ],
)
def test_a_bad_move_is_explained_and_forfeits_its_round_only(school, kind, body, explanation):
    said = school.practise(body, f"{kind!r}, 'easy', rounds=3")
    assert said.count(explanation) == 1, said
    assert "lost 3. Forfeits: 3." in said


def test_the_kit_speaks_the_computers_language_on_any_console(school):
    said = school.practise("return 4", "'coins', rounds=1", LANG="de_DE.UTF-8")
    assert "Der Zug 4 ist nicht erlaubt. Du darfst höchstens 3 nehmen." in said
    said = school.practise("return 4", "'coins', rounds=1", PARLOR_LANG="de", PYTHONIOENCODING="ascii")
    assert "Du darfst h?chstens 3 nehmen." in said


@pytest.mark.parametrize("body", ["while True:\n    pass", "import time\ntime.sleep(600)"])
def test_a_function_that_never_returns_is_shown_and_given_up(school, body):
    said = school.practise(body, "'coins', rounds=3, seconds=0.4")
    assert re.search(r"had not returned after 0.4 s.*\n.*bot1.py\", line [45], in choose", said)
    assert "Forfeits: 3." in said


def test_an_endless_loop_gets_less_time_with_every_round(school):
    # It names its round, so that each is a mistake of its own and is explained.
    body = """
        choose.rounds = getattr(choose, "rounds", 0) + 1
        exec(f"def round{choose.rounds}():\\n    while True: pass\\nround{choose.rounds}()")
    """
    said = school.practise(body, "'coins', rounds=5, seconds=0.8")
    assert re.findall(r"not returned after (\S+) s", said) == ["0.8", "0.4", "0.2", "0.1", "0.1"]


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("practise(choose, URL, 'coin')", "'coin' is not known here. Choose from: 'coins',"),
        ("practise(choose, URL, 'coins', level='expert')", "Choose from: 'easy', 'medium', 'hard'."),
        ("practise(choose, URL, 'coins', mots=4)", "'mots' is not known here."),
        ("practise(choose, URL, 'coins', most=9)", "must be from 2 to 5."),
        ("practise(choose, URL, 'coins', most='4')", "most must be a whole number"),
        ("practise(choose, URL, 'coins', last_coin='lose')", "Choose from: 'wins', 'loses'."),
        ("practise(choose, URL, 'coins', rounds='10')", "rounds must be a whole number"),
        ("practise(choose, URL, 'tricks', seats=9)", "must be from 3 to 4."),
        ("practise(3, URL, 'coins')", "without brackets"),
        ("play(choose, URL, 'Ada')", "is not the link of a group or room"),
        ("play(choose, 'KQ7M2X', 'Ada')", "is not the link of a group or room"),
        ("play(choose, 'http://', 'Ada')", "is not a server’s address"),
        ("play(choose, URL + '/g/BBBBBB', 'Ada')", "There is no group with that code"),
        ("play(choose, URL + '/games/g/BBBBBB', 'Ada')", "is not a Parlor server"),
        ("play(choose, URL.replace('http', 'https') + '/g/BBBBBB', 'Ada')", "is not a Parlor server"),
    ],
)
def test_a_wrong_call_ends_with_one_sentence(school, call, advice):
    program = school.bot("return 1", call.replace("URL", repr(school.url)))
    assert program.ends() == 1
    assert advice in program.output and program.output.count("\n") == 1, program.output


def test_a_server_that_is_not_there_is_named(school):
    school.server.stop()
    program = school.bot("return 1", f"practise(choose, {school.address!r}, 'coins')")
    program.says(f"No server answers at {school.url} ")
    assert program.ends() == 1
