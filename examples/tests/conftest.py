"""A classroom for each test, short ways to write a pupil's program, and clients that check the schema."""

import json
import textwrap

import pytest
from classroom import Classroom, Teacher
from jsonschema import Draft202012Validator


class School(Classroom):
    def bot(self, body, call, **environment):
        """Line 4 of the program is the first of `body`."""
        function = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        return self.python(
            f"import parlor\n\ndef choose(game):\n{function}\n\nparlor.{call}\n", **environment
        )

    def practise(self, body, arguments, **environment):
        """What the program has printed by its end."""
        program = self.bot(body, f"practise(choose, {self.url!r}, {arguments})", **environment)
        assert program.ends() == 0, program.output
        return program.output

    def open_group(self):
        self.leader = self.teacher()
        self.entered = self.leader.ask("create_group")
        self.link = f"{self.url}/g/{self.entered['group']}"

    def enter(self, name, body, more=""):
        program = self.bot(body, f"play(choose, {self.link!r}, name={name!r}{more})")
        program.says("is in")
        return program

    def league(self, kind="coins", rounds=2, **options):
        game = {"kind": kind, **options}
        self.leader.ask("start_contest", format="league", game=game, rounds=rounds, programs=True)


class Server:
    """Its clients check every frame, in both directions, against its schema."""

    def __init__(self, school):
        self.school = school
        self.schema = json.loads(school.fetch("/v1/schema.json"))
        Draft202012Validator.check_schema(self.schema)
        self.seen = {"Request": set(), "Message": set()}

    def validator(self, name):
        schema = {"$defs": self.schema["$defs"], "$ref": f"#/$defs/{name}"}
        return Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)

    def check(self, name, frame):
        self.validator(name).validate(frame)
        self.seen[name].add(frame["type"])
        return frame

    def client(self):
        return Client(self.school, self.check)


class Client(Teacher):
    def wait_for(self, condition):
        return self.sees("room", condition)

    def finish_round(self, choose):
        """Makes this player's moves, with `choose` given the game's view."""
        self.wait_for(lambda room: room["status"] == "playing")
        while True:
            room = self.wait_for(lambda room: room["to_move"] == room["you"] or room["status"] == "finished")
            if room["status"] == "finished":
                return room
            self.ask("move", turn=room["turn"], action=choose(room["game"]))


@pytest.fixture
def unopened(tmp_path):
    with School(tmp_path) as school:
        yield school


@pytest.fixture
def school(unopened):
    unopened.start_server("--memory")
    return unopened


@pytest.fixture
def server(unopened):
    unopened.start_server("--data=data", "--bot-delay-ms=0", "--max-rate=0")
    return Server(unopened)
