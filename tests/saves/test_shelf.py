from narrator.content.places import saves_folder
from narrator.core.setup import Setup
from narrator.saves.factory import shelved_table
from narrator.saves.save_file import SaveFile
from narrator.saves.shelf import delete_save, shelved
from narrator.session.reply import HOST
from tests.playing import ALIEN, content, opened, play_until


def test_two_games_begun_at_the_same_moment_get_a_save_each():
    other = SaveFile(saves_folder() / "alien-survivor-1.jsonl")  # locked, and not yet written
    table = shelved_table(content(ALIEN), Setup(mode="solo", seed=1))
    assert table.save.path.name == "alien-survivor-2.jsonl"
    other.close()
    table.close()


def test_a_game_whose_end_was_undone_is_not_listed_as_finished():
    session = play_until(opened(path=saves_folder() / "g.jsonl"), lambda view: view.over)
    assert next(shelved()).over
    session.say(HOST, "undo")
    assert not next(shelved()).over


def test_nothing_is_left_beside_a_save_or_after_it():
    path = saves_folder() / "g.jsonl"
    opened(path=path).close()
    assert list(saves_folder().iterdir()) == [path]
    delete_save(path)
    assert list(saves_folder().iterdir()) == []
