from narrator.saves.export import export_story
from narrator.session.reply import HOST
from tests.playing import opened, play_until


def test_an_export_keeps_secrets_unless_asked():
    session = opened()
    secret = session.view().sheet.secret[:30]
    assert secret not in export_story(session.table.chronicle, spoilers=False)
    assert secret in export_story(session.table.chronicle, spoilers=True)


def test_a_players_markup_stays_text():
    session = opened()
    session.say(HOST, "I swing <script>x</script> and ![a](http://b) \x1b[31m**hard**")
    story = export_story(session.table.chronicle, spoilers=False)
    assert r"\<script\>" in story
    assert not any(live in story for live in ("<script>", "![a]", "\x1b", "**hard**"))


def test_an_undone_roll_is_marked():
    session = play_until(opened(), lambda view: view.proposal)
    session.say(HOST, "roll")
    session.say(HOST, "undo")
    assert "> Undone: ~~" in export_story(session.table.chronicle, spoilers=False)
