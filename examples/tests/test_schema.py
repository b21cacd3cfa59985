"""The served schema fits what the server really sends and accepts. The clients check each frame."""

import string


def coins(game):
    return {"kind": "take", "count": game["max_take"]}


def hangman(game):
    if game["pattern"] is None:
        return {"kind": "set_word", "word": "Größe"}
    if not game["wrong_words"]:
        return {"kind": "word", "word": "xyz"}
    return {"kind": "letter", "letter": min(set(string.ascii_lowercase) - set(game["letters"]))}


def tricks(game):
    return {"kind": "play", "card": game["playable"][0]}


def four_in_a_row(game):
    return {"kind": "drop", "column": 1 + min(range(7), key=lambda column: len(game["columns"][column]))}


def types_in(schema):
    """Every value that a `type` field may have, however the alternatives are nested."""
    own = schema.get("properties", {}).get("type", {})
    nested = [part for keyword in ("oneOf", "anyOf", "allOf") for part in schema.get(keyword, [])]
    return set(own.get("enum", [own["const"]] if "const" in own else [])).union(*map(types_in, nested))


def play_two_rounds(server, choose, bots):
    host, spectator, kind = server.client(), server.client(), choose.__name__
    code = host.ask("create", game={"kind": kind}, name="Ada", seats=bots + 1, turn_seconds=600)["room"]
    spectator.ask("watch", room=code)
    for _ in range(bots):
        host.ask("add_bot", level="easy")
    host.finish_round(choose)
    host.ask("rematch")
    end = host.finish_round(choose)
    spectator.wait_for(lambda room: room["turn"] == end["turn"])
    assert host.ask("replay", result=end["result"])["views"][-1]["kind"] == kind
    assert host.ask("results", kind=kind)["results"]
    assert host.ask("leaderboard", kind=kind)["rows"]


def use_a_waiting_room(server):
    host, guest, late = server.client(), server.client(), server.client()
    host.ask("info")
    host.ask("auth", password="none is needed")
    host.ask("ping")
    code = host.ask("quick", kind="tricks")["room"]
    host.ask("start", expect="too_few_players")
    seated = guest.ask("join", room=code, name="Bo")
    guest.ask("chat", text="Hello")
    assert host.ask("list")["rooms"]
    late.ask("resume", room=code, token=seated["token"])
    host.ask("kick", seat=2)
    for client in (guest, late):
        while client.receive()["type"] != "removed":
            pass
    host.ask("leave")


def make_an_offer_and_resign(server):
    host, guest = server.client(), server.client()
    code = host.ask("create", game={"kind": "four_in_a_row"}, clock={"seconds": 600})["room"]
    guest.ask("join", room=code)
    assert guest.ask("prove", code=code, address=server.school.address, challenge="x" * 16)["proofs"]
    host.ask("offer", what="draw")
    guest.ask("answer_offer", accept=False)
    host.ask("resign")
    host.ask("review", result=host.wait_for(lambda room: room.get("result"))["result"])


def lead_a_group(server):
    leader, phone, ada, bo = (server.client() for _ in range(4))
    code = leader.ask("create_group", title="7b")["group"]
    leader.ask("add_members", names=["Ada", "Cy"])
    token = server.client().ask("join_group", group=code, name="Ada")["token"]
    ada.ask("resume_group", group=code, token=token)
    bo.ask("join_group", group=code, name="Bo")
    phone.ask("watch_group", group=code)
    leader.ask("pass_lead", code=phone.ask("ask_lead")["code"])
    server.client().ask("join_group", group=code, name="Bo", again=True, expect="needs_approval")
    [waiting] = leader.sees("group", lambda group: group.get("waiting"))["waiting"]
    for answer in ("turn_away", "admit"):
        leader.ask(answer, requests=[waiting["request"]])
    key = (server.school.folder / "data/parlor.key").read_text().strip()
    assert leader.ask("list_groups", key=key)["groups"]
    server.client().ask("lead_group", group=code, key=key)
    leader.ask("sign_out_others")
    leader.ask("set_group", locked=True)
    leader.ask("set_words", words=[{"word": "niño", "clue": "child"}])
    assert leader.ask("get_words")["words"]
    leader.ask("start_contest", format="race", game={"kind": "hangman"})
    ada.ask("forfeit", turn=ada.wait_for(lambda room: room["legal"])["turn"])
    leader.ask("go_on")
    leader.ask("end_contest", now=True)
    assert leader.ask("report")["rows"]
    leader.ask("delete_contest", contest=leader.ask("get_contests")["contests"][0]["number"])
    leader.ask("start_contest", format="swiss", game={"kind": "coins"}, rounds=1)
    ada.ask("ready")
    bo.ask("leave_group")
    ada.wait_for(lambda room: room["kind"] == "coins" and room["status"] == "finished")
    assert ada.ask("get_meetings")["meetings"]
    leader.ask("rename_member", member=2, name="Cleo")
    leader.ask("release_member", member=1)
    leader.ask("remove_member", member=2)
    leader.ask("delete_group")


def hold_a_quiz(server):
    leader, ada = server.client(), server.client()
    ada.ask("join_group", group=leader.ask("create_group")["group"], name="Ada")
    leader.ask("set_words", list="Unit 1", words=[{"word": "dog", "clue": "Hund"}])
    leader.ask("open_list", list="Unit 1", open=True)
    leader.ask("start_contest", format="race", game={"kind": "quiz", "exact": True}, pace="together")
    ada.finish_round(lambda _: {"kind": "answer", "text": "hound"})
    leader.sees("group", lambda group: group["contest"]["status"] == "finished")
    leader.ask("next_question")
    leader.ask("accept_answer", word="dog", text="hound")
    assert leader.ask("progress")["members"]
    assert ada.ask("progress")["members"][0]["words"]
    ada.ask("practise")


def play_on_real_boards(server):
    leader = server.client()
    leader.ask("create_group")
    leader.ask("add_members", names=["Ada", "Bo", "Cy", "Di", "Ed"])
    leader.ask("start_contest", format="swiss", boards=True, stages=3)
    leader.ask("swap_members", a=1, b=2)
    for table, result in [(1, "1/2"), (2, "+-")]:
        leader.ask("set_result", stage=1, table=table, result=result)
    leader.ask("set_absent", member=5, absent=True)
    leader.ask("next_stage")
    leader.ask("undo_stage")
    leader.ask("start_contest", format="knockout", boards=True)
    assert leader.ask("get_contest")["bracket"]
    assert leader.ask("get_meetings", contest=1)["meetings"]
    assert leader.ask("report", contest=1)["trf"]
    assert leader.ask("ratings")["ratings"][0]["history"]


def write_and_share_a_script(server):
    leader, ada, studio = (server.client() for _ in range(3))
    code = leader.ask("create_group")["group"]
    studio.ask("open_studio", group=code, token=ada.ask("join_group", group=code, name="Ada")["token"])
    source = 'board([["x", ""]])\nask(1, "Where?", [(0, 1)])\nprint(1 / 0)\n'
    studio.ask("save_draft", draft="one", revision="a", source=source)
    assert leader.ask("get_draft", draft="one", member=1)["source"] == source
    assert studio.ask("try_script", source=source, seats=1)["rooms"][0]["legal"]
    assert studio.ask("try_move", seat=1)["traceback"]["line"] == 3
    bot = "def choose(game):\n    return 1\n"
    assert studio.ask("try_bot", source=bot, game={"kind": "coins"})["steps"]
    studio.ask("save_script", source="print(", expect="bad_script")
    studio.ask("source_part", text=source[:9])
    script = studio.ask("save_script", source=source[9:], seats=[1, 1], draft="one")["script"]
    assert leader.ask("get_script", script=script)["source"] == source
    leader.ask("share_script", script=script, shared=True)
    assert leader.ask("get_shelf")["scripts"][0]["shared"]
    leader.ask("start_contest", format="race", game={"kind": "script", "script": script}, rounds=1)
    end = ada.finish_round(lambda _: {"kind": "answer", "index": 0})
    assert "ZeroDivisionError" in ada.ask("get_traceback", result=end["result"])["traceback"]
    studio.ask("delete_script", script=script)
    studio.ask("delete_draft", draft="one")


def test_every_type_of_frame_and_every_game_fits_the_schema(server):
    for choose, bots in [(coins, 1), (hangman, 1), (tricks, 3), (four_in_a_row, 1)]:
        play_two_rounds(server, choose, bots)
    use_a_waiting_room(server)
    make_an_offer_and_resign(server)
    lead_a_group(server)
    hold_a_quiz(server)
    play_on_real_boards(server)
    write_and_share_a_script(server)
    assert server.seen == {name: types_in(server.schema["$defs"][name]) for name in server.seen}


def test_the_schema_rejects_wrong_frames(server):
    host = server.client()
    host.ask("create", game={"kind": "hangman"}, seats=1)
    room = host.wait_for(lambda room: room["game"])
    for wrong in [{"status": "over"}, {"turn": "0"}, {"id": "a"}, {"game": {**room["game"], "misses": None}}]:
        assert not server.validator("Message").is_valid({**room, **wrong})
    for request in [{"type": "dance"}, {"type": "join"}, {"type": "move", "turn": 0, "action": {}}]:
        assert not server.validator("Request").is_valid(request)
