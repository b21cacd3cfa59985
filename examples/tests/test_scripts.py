"""The kit in a script's room, and beside a bot that the server runs for the same member."""

SCRIPT = """
words = ask_all("A word?")
fruits = ask_all("Which?", ["apple", "pear"])
print(words[1], words[2], fruits[1], fruits[2])
"""


def test_two_bots_answer_at_once_with_texts_and_choices(school):
    school.open_group()
    school.enter("Ada", "return 'pear' if game.legal else 'hello'")
    school.enter("Bo", "return game.legal[0] if game.legal else 7")
    script = school.leader.ask("save_script", source=SCRIPT)["script"]
    school.league("script", rounds=1, script=script)
    assert [row["forfeits"] for row in school.leader.standings().values()] == [0, 0]


def test_the_kit_leaves_the_moves_to_a_bot_that_the_server_runs(school):
    school.open_group()
    studio = school.teacher()
    studio.ask("join_group", group=school.entered["group"], name="Bo")
    studio.ask("save_script", source="def choose(game):\n    return 1\n", bot="coins")
    studio.socket.close()
    school.leader.sees("group", lambda group: group["members"] and not group["members"][0]["online"])
    bo = school.bot("print('asked')", f"play(choose, {school.link!r}, name='Bo')")
    [waiting] = school.leader.sees("group", lambda group: group.get("waiting"))["waiting"]
    school.leader.ask("admit", requests=[waiting["request"]])
    bo.says("is in")
    school.enter("Cy", "return 1")
    school.league()
    assert school.leader.standings()["Bo"]["forfeits"] == 0
    bo.says("The contest is over.")
    assert "asked\n" not in bo.output
