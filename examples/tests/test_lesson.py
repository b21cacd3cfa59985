"""Every starter and model solution, run as a pupil runs it."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from classroom import BINARIES, PUPILS_PYTHON

ROOT = Path(__file__).parents[2]
SOLUTIONS = ROOT / "examples/lesson/solutions"
# A script has no bot of its own to practise against.
GAMES = sorted(path.parent.name for path in ROOT.glob("games/src/*/en.json"))
GAMES.remove("script")
SCORE = r"Won (\d+) of (\d+), .* Forfeits: 0\."

# The share of its rounds that each must win. Where chance plays a part, it lies far below the usual
# share, so that bad luck does not fail a run.
LEAST_WON = {
    "coins_finish": 0.35,
    "coins_perfect": 0.5,
    "coins_variants": 0.5,
    "hangman_order": 0.01,
    "hangman_counts": 0.85,
    "tricks_duck": 0.3,
    "four_block": 0.65,
    "four_search": 0.25,
    "coins_lines": 0.5,
}


def test_every_game_has_its_texts(school):
    games = school.teacher().ask("info")["games"]
    assert sorted(game["kind"] for game in games) == GAMES


@pytest.mark.parametrize("kind", GAMES)
def test_a_starter_practises_and_then_plays_a_contest(school, kind):
    school.open_group()
    source = school.fetch(f"/kit/starters/{kind}.py").replace("http://localhost:7275/g/KQ7M2X", school.link)
    bots = [school.python(source.replace('"Ada"', repr(name))) for name in ("Ada", "Bob")]
    for bot in bots:
        bot.says(SCORE)
        bot.says("is in")
    form = "race" if kind in ("hangman", "quiz") else "league"
    school.leader.ask("start_contest", format=form, game={"kind": kind}, rounds=3, programs=True)
    for bot in bots:
        assert int(bot.says(r"Rank: \d of 2\. .* Rounds: (\d+)\. Forfeits: 0\.")[1]) >= 3
    assert not any(school.refusals().values())


def test_the_kit_has_every_text_that_it_names(school):
    named = set(re.findall(r'"((?:bot|python|removed|seat)\.[a-z_.]+)"(?!:)', school.fetch("/kit/parlor.py")))
    program = f"import parlor\nprint([{named} - set(texts) for texts in parlor._TEXTS.values()])"
    assert len(named) > 20
    assert school.python(program).says(".+")[0] == "[set(), set()]"


@pytest.mark.parametrize("kind", GAMES)
def test_game_holds_what_the_page_says(school, kind):
    held = school.practise("print(*vars(game))\nreturn game.legal[0]", f"{kind!r}, 'easy', 1").splitlines()[1]
    assert {"you", "legal"} <= set(held.split())
    for texts in (ROOT / "games/src" / kind).glob("*.json"):
        fields = json.loads(texts.read_text(encoding="utf-8")).get(f"kit.fields.{kind}", "")
        assert set(re.findall(r"^(\w+): ", fields, re.MULTILINE)) <= set(held.split())


@pytest.mark.parametrize(
    ("choice", "action"),
    [
        ("game.legal[1]", {"kind": "place", "row": 3, "column": 4}),
        ("{'row': 9, 'column': 9.0}", {"kind": "place", "row": 9, "column": 9}),
        ("game.legal[0]", {"kind": "pass"}),
        ("{'row': 3}", None),
        ("'resign'", None),
    ],
)
def test_an_action_may_have_two_fields_or_none(school, choice, action):
    room = {"kind": "board", "game": {}, "you": 1}
    room["legal"] = [{"kind": "pass"}, {"kind": "place", "row": 3, "column": 4}]
    lines = ["import json, parlor", f"room = {room}", "game = parlor._game(room)"]
    program = school.python("\n".join([*lines, f"print(json.dumps(parlor._action(room, {choice})))"]))
    assert json.loads(program.says(".+")[0]) == action


@pytest.mark.parametrize("name", sorted(path.stem for path in SOLUTIONS.glob("*.py")))
def test_a_model_solution_plays_as_well_as_it_should(school, name):
    shutil.copytree(SOLUTIONS, school.folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "games/words/en.txt", school.folder / "words.txt")
    source = (SOLUTIONS / f"{name}.py").read_text(encoding="utf-8")
    if command := re.search(r"^parlor (bot .* --) python3 (.*)", source, re.MULTILINE):
        program = school.run([BINARIES / "parlor", *command[1].split(), PUPILS_PYTHON, command[2]])
    else:
        program = school.python(source.replace("http://localhost:7275", school.url))
    won, rounds = map(int, program.says(SCORE).groups())
    assert won / rounds >= LEAST_WON[name]
    assert program.ends() == 0
    assert f"solutions/{name}.py" in (ROOT / "docs/developing/bots.md").read_text(encoding="utf-8")


def test_the_benchmark_runs(unopened):
    command = [sys.executable, "-B", ROOT / "examples/lesson/benchmark.py", "--bots=4", "--rounds=2"]
    benchmark = unopened.run(command, PARLOR_BINARIES=str(BINARIES))
    benchmark.says("4 bots played 12 rounds")
    assert benchmark.ends() == 0
