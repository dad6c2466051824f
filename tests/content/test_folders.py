import pytest

from narrator.content.loading import load_content
from narrator.content.overlay import overlaid
from narrator.content.reading import read_toml
from narrator.core.data import UserError

TEXT = '[zoe]\nname = "Zoë"\n'


def test_tables_merge_and_lists_grow():
    base = {"saito": {"name": "Saito", "cues": ["a"]}}
    assert overlaid(base, {"Saito": {"cues": ["a", "b"]}}) == {
        "saito": {"name": "Saito", "cues": ["a", "b"]}
    }


def test_replace_discards_the_built_in_table():
    assert overlaid({"a": 1}, {"replace": True, "b": 2}) == {"b": 2}


@pytest.mark.parametrize(
    "raw",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("ë", "e\u0308").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, raw):
    (tmp_path / "my file.toml").write_bytes(raw)
    assert read_toml(tmp_path / "my file.toml") == {"zoe": {"name": "Zoë"}}


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (TEXT.encode("cp1252"), "line 2: this is not UTF-8"),
        (b"name = Zoe", "not valid TOML.*line 1"),
        (b"#" * 2_000_001, "limit of 2 MB"),
    ],
    ids=["encoding", "syntax", "size"],
)
def test_an_unreadable_file_names_the_cause(tmp_path, raw, cause):
    (tmp_path / "file.toml").write_bytes(raw)
    with pytest.raises(UserError, match=cause):
        read_toml(tmp_path / "file.toml")


def test_an_unknown_file_suggests_the_nearest(tmp_path):
    (tmp_path / "Charcters.TOML").write_text("")
    with pytest.raises(UserError, match=r'Did you mean "characters\.toml"'):
        load_content("alien-survivor", tmp_path)


def test_an_unknown_key_suggests_the_nearest(tmp_path):
    (tmp_path / "characters.toml").write_text('[saito]\nptich = "Lifts things."')
    with pytest.raises(UserError, match=r'characters\.toml: saito\.ptich: .*"pitch"'):
        load_content("alien-survivor", tmp_path)


def test_a_folder_of_too_many_files_is_refused(tmp_path):
    for number in range(201):
        (tmp_path / f"{number}.toml").touch()
    with pytest.raises(UserError, match="limit of 200"):
        load_content("alien-survivor", tmp_path)
