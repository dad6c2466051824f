import re
import shlex
from itertools import islice
from pathlib import Path

import pytest

from narrator.content.loader import load_game
from narrator.core.mistakes import ContentMistakes
from tests.alien_prose.turns import GAME, played, started
from tests.playing import run

PAGE = (Path(__file__).parents[2] / "docs" / "content.md").read_text(encoding="utf-8")
NEW_SETTING = {
    "characters": "replace = true\n"
    + "".join(
        f'[{name.lower()}]\nname = "{name}"\nrole = "Diver"\nbullets = ["Hates the dark"]\n'
        'traits.Swimmer = { tags = ["Fins"], locked = ["Gills"] }\n'
        for name in ("Ama", "Kit", "Noor")
    ),
    "foes": 'replace = true\n[eel]\nname = "eel"\nside = "alien"\n'
    '[pirate]\nname = "pirate"\nside = "militia"\n[mine]\nname = "mine"\nside = "turret"\n',
    "obstacles": 'replace = true\n[wreck]\nkind = "alien-battle"\n'
    'place = "Wreck"\nscene = "Silt."\n',
    "story": "replace = true\n",
    "secrets": "replace = true\n",
    "truth": "replace = true\n",
}


def folder_of(tmp_path, files):
    for stem, text in files.items():
        (tmp_path / f"{stem}.toml").write_text(text, encoding="utf-8")
    return tmp_path


def test_the_built_in_content_has_no_mistakes():
    assert GAME.check() is None


def test_the_manuals_example_works_as_written(tmp_path):
    (tmp_path / "my-rules").mkdir()
    for name, text in re.findall(r"`(my-rules/\S+)`\s+```toml\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(text, encoding="utf-8")
    commands = re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    results = [run(*shlex.split(line)[1:], typed="1\n" * 400, cwd=tmp_path) for line in commands]
    assert [result.returncode for result in results] == [0] * 4
    _, roll, card, game = (" ".join(result.stdout.split()) for result in results)
    assert "Vega (Cook, Knife)" in roll
    assert "cooking oil" in card
    assert "You are Vega" in game
    assert "survives" in game


def test_a_new_setting_with_no_prose_is_told_to_its_end(tmp_path):
    game = load_game("alien-survivor", folder_of(tmp_path, NEW_SETTING))
    for seed in range(3):
        turns = played(started(seed, game=game, length="short"), wander=0.2, game=game)
        text = " ".join(text for turn in turns for text in turn.public)
        assert "The eel" in text
        assert not re.search(r"[{}\[\]]|Hellas|Fortune|serpent|Saito", text)
    for kind in set(game.aids.card_kinds) - {"rest"}:
        assert all(card.text for card in islice(game.aids.cards(kind, "", 1, None), 5))


@pytest.mark.parametrize(
    ("stem", "text", "told"),
    [
        ("voices", '[saito]\ndeath = "{whos} end"', r'saito.death: unknown placeholder.*"whose"'),
        ("voices", '[saito]\nhelp = ["Go."]', r'saito.help: unknown key.*"helps"'),
        ("voices", '[saito.replies]\nthank = ["Sure."]', r'no such topic.*"thanks"'),
        ("bestiary", '[alein]\nabout = "Big."', r'alein: there is no such foe.*"alien"'),
        ("obstacles", '[vet]\nscene = "<<Blood."', r"obstacles.toml: vet.scene: a gory sentence"),
        ("cards", '[people.cat]\ntext = "{cat}"\nquestion = "Why?"', r"people.cat.text: unknown"),
    ],
)
def test_a_mistake_in_prose_is_named_with_its_mend(tmp_path, stem, text, told):
    with pytest.raises(ContentMistakes, match=told):
        load_game("alien-survivor", folder_of(tmp_path, {stem: text}))
