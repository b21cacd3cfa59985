"""Who a kit's bot is: on another computer, at another address, and beside a classmate of the same name."""

import hashlib
import json
import threading

import pytest
from classroom import PUPILS_PYTHON
from websockets.sync.server import serve


def start(school, name, home=".", folder="."):
    """Runs a bot from `folder`, in the account whose home is `home`."""
    script = school.folder / folder / "bot.py"
    script.parent.mkdir(exist_ok=True)
    script.write_text(f"import parlor\nparlor.play(lambda game: 1, {school.link!r}, name={name!r})\n")
    paths = {"HOME": str(school.folder / home), "PYTHONPATH": str(school.folder)}
    return school.run([PUPILS_PYTHON, "-S", script], **paths)


def request_of(school, bot):
    mark = bot.says(r"Your mark is (\w+)\.")[1]
    group = school.leader.sees(
        "group", lambda group: mark in [one["mark"] for one in group.get("waiting", [])]
    )
    return next(one["request"] for one in group["waiting"] if one["mark"] == mark)


def lead_again(school, *flags):
    school.server.stop()
    school.start_server(*flags)
    school.link = f"{school.url}/g/{school.entered['group']}"
    school.leader = school.teacher()
    school.leader.ask("resume_group", group=school.entered["group"], token=school.entered["token"])


@pytest.fixture
def group(unopened):
    unopened.start_server("--data=data")
    unopened.open_group()
    return unopened


def test_on_another_computer_the_leader_decides_whether_it_is_the_same_member(group):
    first = start(group, "Kim", "one")
    first.says("Kim is in")
    stranger = start(group, "Kim", "two")
    group.leader.ask("turn_away", requests=[request_of(group, stranger)])
    stranger.says("did not let you in")
    assert stranger.ends() == 1 and first.process.poll() is None

    second = start(group, "kim", "three")
    group.leader.ask("admit", requests=[request_of(group, second)])
    second.says("Kim is in")
    assert first.ends() == 1
    second.stop()
    assert "mark" not in start(group, "Kim", "three").says(".*is in.*|.*mark.*")[0]


def test_a_bot_waits_for_a_closed_group_also_through_a_restart(group):
    group.server.stop()
    group.start_server("--data=data")
    bot = start(group, "Kim")
    bot.says("Your mark")
    lead_again(group, "--data=data")
    bot.says("Connected again")
    group.leader.ask("admit", requests=[request_of(group, bot)])
    bot.says("Kim is in")


@pytest.mark.parametrize("home", ["one", "two"])
def test_classmates_who_keep_the_examples_name_both_play(group, home):
    first = start(group, "Ada", "one", "first")
    first.says("Ada is in")
    start(group, "Ada", home, "second").says("Ada 2 is in")
    start(group, "Ada", home, "second").says("Ada 2 is in")
    assert first.process.poll() is None


# The second is loopback too, under a name that the server does not know.
@pytest.mark.parametrize("host", ["127.0.0.1", "127.1"])
def test_it_is_the_same_member_at_the_servers_new_address_and_after_a_renaming(group, host):
    bot = start(group, "Kim")
    bot.says("Kim is in")
    bot.stop()
    group.leader.ask("rename_member", member=1, name="Kim B")
    group.address = "127.0.0.1:0"
    lead_again(group, "--data=data")
    group.link = group.link.replace("127.0.0.1", host)
    assert start(group, "Kim").says(".*is in.*|.*mark.*")[0].startswith("Kim B is in")


@pytest.mark.parametrize("name", ["Kim", "Ada"])
def test_a_secret_of_the_first_kit_still_works(group, name):
    code, token, pupil = group.entered["group"], "5" * 32, group.teacher()
    player = f"{pupil.ask('info')['server']} {code} {name.lower()}"
    pupil.ask("join_group", group=code, name=name, token=token)
    (group.folder / ".parlor-kit").mkdir()
    (group.folder / ".parlor-kit" / hashlib.sha256(player.encode()).hexdigest()[:32]).write_text(token)
    assert start(group, name).says(".*is in.*|.*mark.*")[0].startswith(f"{name} is in")


def test_a_server_that_only_has_the_same_id_gets_no_secret_and_spoils_none(group):
    start(group, "Kim").says("Kim is in")
    [secret] = [path.read_text() for path in (group.folder / ".parlor-kit").iterdir()]
    info, heard, real = group.teacher().ask("info", revision=2), [], group.link

    def answer(socket):
        for text in socket:
            heard.append(text)
            request = json.loads(text)
            refusal = {"type": "error", "code": "bad_options", "message": "No."}
            socket.send(json.dumps({**(info if request["type"] == "info" else refusal), "id": request["id"]}))

    with serve(answer, "127.0.0.1", 0) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        group.link = f"http://127.0.0.1:{mock.socket.getsockname()[1]}/g/{group.entered['group']}"
        assert start(group, "Kim").ends() == 1
    assert "join_group" in heard[-1] and secret not in "".join(heard)
    group.link = real
    assert "mark" not in start(group, "Kim").says(".*is in.*|.*mark.*")[0]
