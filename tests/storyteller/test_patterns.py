"""What the embedded small model is asked to write, and what is kept of it."""

from dataclasses import replace

import pytest

from narrator.content.loading import load_prompts
from narrator.core.limits import StorySettings
from narrator.core.mistakes import ContentMistakes
from narrator.storyteller.briefing import Briefer
from narrator.storyteller.prompts import read_prompts
from tests.storyteller.passages import BATTLE, FAILED, QUIET
from tests.storyteller.test_teller import Scripted, small, teller, texts

LURKING = replace(BATTLE, material={"limb": ("the serpent's tail",), "prop": ("a tram seat",)})
SCRAPES = " scrapes along the tram seat, leaving a long groove."
MOCKED = replace(FAILED, material={"failed": ("you jam your crowbar under the gate",)})


def requests(passage, own=None, shown=(), **limits):
    briefer = Briefer(read_prompts(load_prompts("alien-survivor", own)), small=True, embedded=True)
    return briefer.requests(passage, shown, StorySettings(**limits), 0)


def patterned(*replies):
    return teller(small(*replies), own=None)


def test_the_sentence_is_begun_for_the_model_and_stands_beside_the_written_text():
    told = texts(patterned(SCRAPES), LURKING)
    assert told == [f"The serpent's tail{SCRAPES}", LURKING.written, LURKING.question]


def only(*names):
    """Prompts in which these patterns rank alike, and every other is switched off."""
    known = read_prompts(load_prompts("alien-survivor")).patterns
    return {"patterns": {name: {"off": name not in names, "rank": 0} for name in known}}


def test_speech_is_given_to_the_speaker_by_the_game():
    model = small(" the crowbar, unless you know a locksmith.")
    told = texts(teller(model, own=only("so-much")), MOCKED)
    assert told[0] == "“So much for the crowbar, unless you know a locksmith,” Braugher mutters."


@pytest.mark.parametrize(
    "reply",
    [
        " scrapes along the tram seat, scraping the seat.",
        " scrapes along the tram seat, leaving a glint in the moonlight.",
        " scrapes along the tram seat, feeling for his boots.",
        " scrapes along the tram seat, peeling off a long curl of paint.",
        " scrapes along the tram seat, leaving a",
        " scrapes along the tram seat, inching nearer as you duck.",
        " scrapes along the tram seat, killing Markham outright.",
    ],
)
def test_a_poor_or_untrue_sentence_gives_way_to_the_next_attempt(reply):
    assert texts(patterned(reply, SCRAPES), LURKING)[0] == f"The serpent's tail{SCRAPES}"


def test_with_no_pattern_that_fits_the_model_is_not_called():
    model = small(SCRAPES)
    told = texts(teller(model, own=None), replace(QUIET, material={"prop": ("a bucket",)}))
    assert (told, model.requests) == ([QUIET.written, QUIET.question], [])


def test_only_the_last_notes_differ_from_turn_to_turn():
    other = replace(LURKING, material={"limb": ("one claw",), "prop": ("the bins",)})
    first, second = (requests(passage)[0].prompt for passage in (LURKING, other))
    assert first[:-1] == second[:-1]
    assert first[-1]["content"].splitlines()[:-2] == second[-1]["content"].splitlines()[:-2]


def test_what_was_told_lately_is_used_last():
    passage = replace(LURKING, material={**LURKING.material, "prop": ("the bins", "a tram seat")})
    for told, fresh in (("the bins", "tram seat"), ("the tram seat", "bins")):
        [first, *_] = requests(passage, shown=[f"Slime drips on {told}, leaving a stain."])
        assert fresh in first.exercise.notes
        assert '" leaving"' not in first.grammar


def test_an_avoided_topic_is_not_offered_to_the_model():
    assert requests(LURKING, avoid=("serpents",)) == []


def test_a_prop_is_only_text_in_the_grammar():
    hostile = replace(LURKING, material={**LURKING.material, "prop": ('a "\\\nroot ::= "box',)})
    rules = [line.partition(" ::= ")[0] for line in requests(hostile)[0].grammar.splitlines()]
    assert rules == [
        line.partition(" ::= ")[0] for line in requests(LURKING)[0].grammar.split("\n")
    ]


def test_a_users_own_prompts_for_a_small_model_are_not_overridden():
    own = {"narration": {"small": {"system": "Write like a sailor. {setting}"}}}
    assert requests(LURKING, own)[0].prompt[0]["content"].startswith("Write like a sailor.")


def test_a_served_model_is_briefed_in_full():
    model = Scripted("Frost furs the tram seat.", name="tiny-1b")
    texts(teller(model, own=None), LURKING)
    assert "tram depot" in model.requests[0][-1]["content"]


def test_the_model_is_told_whose_sentence_it_is_and_held_to_that():
    facts = replace(QUIET.facts, pronouns=(("Braugher", "he"),))
    resting = replace(QUIET, facts=facts, material={"shelter": ("loft",), "prop": ("a bucket",)})
    assert "Braugher (he)" in requests(resting, only("shelter"))[0].exercise.notes
    replies = (f" sits down by the bucket, flexing {whose} sore knees." for whose in ("her", "his"))
    assert "flexing his sore" in texts(teller(small(*replies), own=only("shelter")), resting)[0]


def test_a_pattern_may_bring_its_own_words():
    [first, *_] = requests(replace(QUIET, material={"exposed": ("square",)}), only("cry"))
    assert first.opening.casefold() in first.exercise.pattern.words["cry"]


def test_a_pattern_can_be_switched_off():
    assert requests(LURKING, {"patterns": {"limb": {"off": True}}}) == []


def test_the_foe_reaches_for_whoever_faces_it():
    passage = replace(LURKING, material={**LURKING.material, "quarry": ("Braugher's",)})
    assert any("Braugher's" in request.grammar for request in requests(passage))


def test_a_gesture_that_was_used_lately_gives_way_to_another_pattern():
    passage = replace(BATTLE, material={"wound": ("your wound",), "truth": ("the truth",)})
    for told, fresh in (("winces at your wound", "truth"), ("stands very still", "wound")):
        [first, *_] = requests(
            passage, only("concern", "stunned"), [f"Markham {told}, breathing hard."]
        )
        assert fresh in first.exercise.notes


def test_an_example_is_still_copied_with_another_pronoun():
    passage = replace(BATTLE, material={"story": ("your story",)})
    ends = ("thinking of his own debts", "taking it all in")
    told = texts(patterned(*(f" nods slowly, {end}." for end in ends)), passage)
    assert told[0] == "Braugher nods slowly, taking it all in."


def test_a_gesture_follows_written_speech():
    passage = replace(LURKING, written="“Keep back,” Markham says.")
    assert texts(patterned(SCRAPES), passage)[0] == passage.written


def test_another_attempt_is_offered_other_verbs():
    passage = replace(LURKING, material={**LURKING.material, "prop": ("the bins",)})
    assert len({request.grammar for request in requests(passage)}) > 1


@pytest.mark.parametrize(
    "reply",
    [
        " that.",
        " the crowbar, the gate, and the jamming.",
        " a lovely picnic.",
        " the crowbar, or I will be a sorry man.",
    ],
)
def test_speech_that_is_empty_listy_beside_the_point_or_anothers_is_tried_again(reply):
    hers = replace(MOCKED, facts=replace(MOCKED.facts, pronouns=(("Braugher", "she"),)))
    told = texts(teller(small(reply, " the crowbar."), own=only("so-much")), hers)
    assert told[0] == "“So much for the crowbar,” Braugher mutters."


def test_a_crewmate_does_not_claim_what_the_player_called_mine():
    passage = replace(QUIET, material={"said": ("It is my birthday tomorrow",)})
    model = small(" my birthday, here.", " your birthday, here.")
    assert "your birthday" in texts(teller(model, own=only("of-all-things")), passage)[0]


def test_a_long_opening_is_passed_over_once_the_guard_would_call_it_a_repeat():
    passage = replace(LURKING, material={**LURKING.material, "creature": ("the serpent",)})
    for foe, offered in (("leaper", True), ("serpent", False)):
        shown = [f"Each time the {foe} moves, the bins rattle.", *["Snow falls."] * 30]
        assert requests(passage, shown=shown)[0].opening.startswith("Each time") == offered


def test_no_speech_is_added_to_written_speech():
    assert requests(MOCKED)
    assert requests(replace(MOCKED, written="“Again,” Markham says.")) == []


def test_an_opening_that_names_the_foe_is_not_used_twice_running():
    deed = ("you swing a chair",)
    passage = replace(BATTLE, material={"dented": deed, "gamble": deed, "foe": ("the serpent",)})
    stung = "“I don't think the leaper cared for your boot,” Markham says."
    planned = "“Your whole plan was a boot?” Markham asks."
    both = only("stung", "whole-plan")
    assert requests(passage, both, [stung])[0].opening == "Your whole plan was"
    assert requests(passage, both, [planned])[0].opening.endswith("the serpent cared for")
    long_ago = [stung, planned, stung, *["Snow falls."] * 30]
    assert requests(passage, both, long_ago)[0].opening == "Your whole plan was"


def test_a_smell_is_added_only_where_the_written_close_describes_nothing():
    passage = replace(QUIET, material={"setting": ("Drums have rolled off a flatbed.",)})
    assert requests(passage) == []
    replies = (" diesel and broken dreams.", ' diesel, and someone says "run".', " diesel and tar.")
    told = texts(teller(small(*replies), own=only("smell")), replace(passage, written=""))
    assert told[0].endswith(" smells of diesel and tar.")


def closing_in(species):
    material = {"creature": "the serpent", "species": species, "fixture": "the tram"}
    material |= {"target": "Markham"}
    return replace(BATTLE, written="", material={name: (text,) for name, text in material.items()})


def test_each_kind_of_foe_closes_in_in_its_own_way():
    grammars = [requests(closing_in(kind))[0].grammar for kind in ("serpent", "floater")]
    assert ["drifts" in each or "sinks" in each for each in grammars] == [False, True]
    assert requests(closing_in("dragon")) == []


def test_a_foe_threatens_only_the_one_whom_it_faces():
    astray = " pours over the tram and lifts its head toward you."
    fresh = " winds past the tram and opens its jaws beside Markham's wrist."
    assert texts(patterned(astray, fresh), closing_in("serpent"))[0] == f"The serpent{fresh}"


SENSED = replace(
    QUIET,
    written="",
    material={"noise": ("a loose sign",), "odor": ("hot tar",), "exposed": ("The yard",)},
)


def test_a_pattern_rests_while_its_refrain_is_fresh():
    both, smelled = only("senses", "lookout"), "A tap drips, and the air smells of soap."
    both["patterns"]["lookout"]["rank"] = 5
    assert requests(SENSED, both, [smelled])[0].opening == "Braugher"
    assert requests(SENSED, both, [smelled, *["Snow falls."] * 30])[0].opening == "A loose sign"


def test_scenery_is_no_answer_to_the_players_own_words():
    assert requests(replace(SENSED, action="I miss my dog"), only("senses")) == []


def test_the_wind_may_blow_only_out_of_doors():
    reply = " creaks in the wind, and the air smells of hot tar."
    outdoors = replace(SENSED, material={**SENSED.material, "present": ("wind",)})
    told = [texts(teller(small(reply), own=only("senses")), each) for each in (outdoors, SENSED)]
    assert told == [[f"A loose sign{reply}", QUIET.question], [QUIET.question]]


def test_a_misspelt_key_is_named():
    with pytest.raises(ContentMistakes, match='mean "verbs"'):
        read_prompts(
            load_prompts("alien-survivor", {"patterns": {"cry": {"shape": {"verb": "x"}}}})
        )
