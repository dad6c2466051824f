import re
from collections import Counter

import pytest

from narrator.core.story import Passage
from narrator.english.cues import mentions
from narrator.english.sentences import split
from narrator.games.alien_survivor.rules import events as ev
from tests.alien_prose.turns import GAME, whole_game

SEEDS = range(12)
every_seed = pytest.mark.parametrize("seed", SEEDS)


def prose_of(turns):
    return [line.text for turn in turns for line in turn.lines if line.kind == "prose"]


@every_seed
def test_no_scene_is_described_twice(seed):
    placed = [
        (event.piece, turn.after.fate == "watching")
        for turn in whole_game(seed)
        for event in turn.events
        if isinstance(event, ev.RestFound)
        or (isinstance(event, ev.ObstaclePlaced) and not event.by)
    ]
    pieces = whole_game(seed)[0].after.content.pieces
    prose = " ".join(prose_of(whole_game(seed)))
    assert len(placed) >= 12
    for piece, watched in placed:
        assert prose.count(pieces[piece].scene) in ((0, 1) if watched else (1,))


def test_other_sentences_seldom_come_twice_in_a_game():
    told = again = 0
    for seed in SEEDS:
        said = Counter(s for text in prose_of(whole_game(seed)) for s in split(text))
        told += said.total()
        again += said.total() - len(said)
    assert again / told < 0.02


@every_seed
def test_every_gap_is_filled_and_the_player_is_you(seed):
    slips = re.compile(
        r"[{}\[\]\x1f]|<<|the danger|(?<!of )\b[Yy]ou (is|has|does|was)\b|\bNone\b|  "
    )
    assert [text for turn in whole_game(seed) for text in turn.public if slips.search(text)] == []


@every_seed
def test_nothing_public_gives_a_secret_away(seed):
    for turn in whole_game(seed):
        state = turn.after
        groups = [g for fact in state.hidden_facts for g in state.content.facts[fact].giveaways]
        if state.over:
            continue
        for sentence in (s for text in turn.public for s in split(text)):
            assert not any(all(mentions(sentence, [w]) for w in g) for g in groups), sentence
        situation = GAME.story.situation(state)
        assert set(groups) <= {*situation.hidden, *situation.own}


@every_seed
def test_a_turn_closes_on_a_question_to_the_player(seed):
    for turn in whole_game(seed):
        for question in turn.closing[-1:]:
            assert turn.after.name(turn.after.player) in question.text
            assert question.text.endswith("?")


@every_seed
def test_each_roll_is_shown_with_its_faces_and_its_wound(seed):
    for turn in whole_game(seed):
        if turn.after.fate == "watching":
            break
        rolls = [event for event in turn.events if isinstance(event, ev.Rolled)]
        lines = [line for line in turn.lines if line.kind == "roll"]
        assert [tuple(face.value for face in line.faces) for line in lines] == [
            r.faces for r in rolls
        ]
        for roll, line in zip(rolls, lines, strict=True):
            assert sum(face.hit for face in line.faces) == roll.hits
            assert not roll.damage or f"takes {roll.damage}" in line.text


@every_seed
def test_a_models_script_holds_every_line_of_the_books_and_briefs_no_number(seed):
    for turn in whole_game(seed):
        script = GAME.story.script(turn.run())
        passages = [part for part in script if isinstance(part, Passage)]
        lines = [line for part in script for line in getattr(part, "lines", [part])]
        books = [
            " ".join(x.text for x in told if x.kind != "prose") for told in (lines, turn.lines)
        ]
        assert books[0] == books[1]
        assert not any(
            re.search(r"\d", " ".join(p.result)) for p in passages if p.kind == "outcome"
        )


@every_seed
def test_the_ending_tells_of_everyone_and_of_what_was_hidden(seed):
    last = whole_game(seed)[-1]
    texts = [line.text for line in last.lines]
    ending = " ".join(texts[texts.index("The end") :])
    assert all(
        last.after.name(seat) in ending for seat in last.after.crew if seat != last.after.player
    )
    kept = [e for e in last.events if isinstance(e, ev.SecretRevealed) and e.how == "ending"]
    assert all(secret.text in ending for secret in kept)
    assert last.closing == []


def test_a_retelling_has_other_words_and_the_same_dice():
    fights = [t for t in whole_game(0) if any(isinstance(e, ev.FoeHit) for e in t.events)]
    assert fights
    for turn in fights:
        again = GAME.story.lines(turn.run(take=1))
        assert [x for x in again if x.kind == "roll"] == [x for x in turn.lines if x.kind == "roll"]
        assert [x.text for x in again if x.kind == "prose"] != prose_of([turn])


def test_gore_is_never_a_paragraph_of_its_own():
    gory = [line for turn in whole_game(0) for line in turn.lines if line.graphic]
    assert gory
    assert all(line.continues for line in gory)


def test_a_recap_can_be_given_after_any_turn():
    for turn in whole_game(1)[:-1]:
        lines = GAME.story.recap(turn.after, turn.after.player)
        assert lines[0].text.startswith(f"Scene {turn.after.scene.number}")
        assert lines[-1].kind == "question"
