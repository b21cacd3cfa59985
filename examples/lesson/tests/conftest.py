"""A classroom for each test, and short ways to write a pupil's program."""

import textwrap

import pytest
from classroom import Classroom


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


@pytest.fixture
def unopened(tmp_path):
    with School(tmp_path) as school:
        yield school


@pytest.fixture
def school(unopened):
    unopened.start_server("--memory")
    return unopened
