import pytest

from narrator.content.loader import load_content
from narrator.content.overlay import overlaid
from narrator.content.text_files import read_toml
from narrator.core.data import UserError
from narrator.gm.prompts import check_own_prompts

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


def mistakes_in(folder, files, game="alien-survivor"):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    with pytest.raises(UserError) as caught:
        load_content(game, folder, check_own_prompts)
    return str(caught.value).splitlines()


def test_every_faulty_file_is_reported_at_once_by_its_own_path(tmp_path):
    faulty = {
        "Characters.TOML": '[saito]\nptich = "Lifts things."',
        "foes.toml": "name = eel",
        "obstacles.toml": '[x]\nkind = "turet"\nplace = "P"\nscene = "S."',
        "voices.toml": '[saito]\ndeath = "{whos} end"',
        "cards.toml": "peeple = 1",
        "monsters.toml": "",
        "Prompts/tools.toml": "nonesuch = 1",
    }
    lines = mistakes_in(tmp_path, faulty)
    assert len(lines) == len(faulty)
    assert all(any(line.startswith(str(tmp_path / name)) for line in lines) for name in faulty)


def test_one_mistake_does_not_make_others_up(tmp_path):
    files = {
        "foes.toml": '[eel]\nname = "eel"\nside = 3',
        "obstacles.toml": '[x]\nkind = "alien-battle"\nplace = "P"\nscene = "S."\nfoes = ["eel"]',
        "bestiary.toml": '[eel]\nabout = "Long."',
    }
    (line,) = mistakes_in(tmp_path, files)
    assert "foes.toml: eel.side: write one text" in line


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("characters.toml", "[saito]\nname = 1979-05-27", "saito.name: this reads as a date"),
        ("characters.toml", "[saito]\nhealth = nan", "saito.health: write a number"),
        ("pacing.toml", f"[short]\nearly = {10**30}", "short.early: write a number"),
        ("pacing.toml", f"[short]\nearly = {'9' * 5000}", "thousands of digits"),
        ("characters.toml", 'replace = "yes"', "replace: write true or false"),
        ("characters.toml", "[saito]\nname = “Sayuri”", "straight quotation marks"),
        ("characters.toml", "[saito]\nhealth =\u00a09", "no-break space"),
        ("characters.toml", "```toml\n[saito]\n```", "backticks"),
        ("characters.toml", "[zoë]", 'accents in "quotation marks"'),
        ("characters.toml", f"[{'a.' * 2000}a]", "nested too deeply"),
        ("characters.toml", "[vega]\n[Vega]", 'Vega: "vega" is here too'),
        ("characters.toml.txt", "", "Rename it to characters.toml."),
        ("crew/characters.toml", "", "crew: files in this folder are not read"),
        ("prompts/alien-survivor/style.toml", "", "Move them up one folder"),
    ],
    ids=lambda value: value[:24],
)
def test_what_would_be_misread_or_left_out_is_named(tmp_path, name, text, told):
    (line,) = mistakes_in(tmp_path, {name: text})
    assert line.startswith(str(tmp_path))
    assert told in line


def test_names_that_differ_only_in_case_are_not_dropped_silently(tmp_path):
    (tmp_path / "foes.toml").touch()
    (tmp_path / "FOES.toml").touch()
    if len(list(tmp_path.iterdir())) == 1:
        pytest.skip("this file system ignores case")
    assert "Join the two" in mistakes_in(tmp_path, {})[0]


def test_a_folder_for_the_other_game_says_so(tmp_path):
    lines = mistakes_in(tmp_path, {"characters.toml": '[mara]\npitch = "A thief."'})
    assert lines[-1].endswith("add --game recurring-villain")


def test_a_file_is_not_taken_for_a_folder(tmp_path):
    (tmp_path / "characters.toml").touch()
    with pytest.raises(UserError, match="Name the folder that holds it"):
        load_content("alien-survivor", tmp_path / "characters.toml")


def test_escapes_are_dropped_and_what_is_kept_aside_is_ignored(tmp_path):
    (tmp_path / "_old").mkdir()
    (tmp_path / "_old" / "foes.toml").write_text("broken")
    (tmp_path / "characters.toml").write_text('[saito]\nname = "\\u001b[31mSayuri"')
    files = load_content("alien-survivor", tmp_path).files
    assert files["characters"]["saito"]["name"] == "Sayuri"
