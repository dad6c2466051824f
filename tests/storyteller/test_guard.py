from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.core.limits import StorySettings
from narrator.english.sentences import split
from narrator.storyteller.guard.guard import Guard, may_show
from tests.storyteller import passages
from tests.storyteller.passages import BATTLE, DEATH, FAILED, PASSED, QUIET, WON, changed


def objection(passage, sentence, **context):
    return Guard(passage, StorySettings(), **context).objection(sentence)


def each(*groups):
    """A case for every line of every (passage, lines) pair."""
    cases = [(p, line.strip()) for p, lines in groups for line in lines.strip().splitlines()]
    return pytest.mark.parametrize(("passage", "sentence"), cases, ids=[line for _, line in cases])


@each(
    (
        FAILED,
        """The gate swings open with a groan.
        With a final shove the lock gives way.
        Saito succeeds where nobody else could.
        Saito forces the gate.
        You manage to lever it up.
        "Nice work," Braugher says.
        The way ahead is clear.
        It works.
        The gate finally gives.
        The bolt snaps and the gate rolls aside.
        The crew slips through the open gate.
        Your crowbar does the trick.""",
    ),
    (
        PASSED,
        """The gate won't budge.
        Saito's effort fails.
        The crowbar slips, and the gate holds fast.
        You heave in vain.
        It is no use.
        The gate remains stubbornly shut.
        "That didn't work," Braugher says.""",
    ),
    (
        BATTLE,
        """The serpent collapses in a heap.
        The creature flees into the drains.
        The beast lies still.
        The fight is over.
        Saito comes away without a scratch.
        The serpent shudders, twitches and goes limp.
        The axe takes the serpent's head clean off.""",
    ),
    (WON, "The serpent lunges again.\nThe creature is still alive.\nThe axe misses by a mile."),
)
def test_a_false_outcome_is_withheld(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        BATTLE,
        """Saito takes 3 damage.
        You rolled a six.
        That makes four hits.
        Saito is down to two.
        Roll for initiative!
        Your Health drops.
        Braugher has three rounds left.
        Five serpents circle the tram.
        The dice are not kind.
        Make a Strongback check.""",
    )
)
def test_invented_numbers_and_rolls_are_withheld(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        BATTLE,
        """Fangs sink into Braugher's shoulder.
        Markham is bleeding badly.
        A bullet catches Markham in the thigh.
        Blood runs down Braugher's arm.
        The tail slams into Markham.
        Braugher takes a hit.
        "I'm hit!" Braugher yells.
        Markham clutches his wounded leg.
        Saito's arm snaps.
        Saito loses an eye.
        Braugher is badly hurt.
        The serpent bites Markham.""",
    ),
    (
        FAILED,
        """The metal slices your palm open.
        Saito's knuckles bleed.
        A shard of glass cuts Saito's cheek.
        Pain shoots through your wrist as the bone cracks.""",
    ),
)
def test_invented_wounds_are_withheld(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        BATTLE,
        """Saito's wounds knit shut.
        Braugher patches you up.
        The medkit heals the worst of it.
        Your strength returns.
        The gash slowly closes.
        Saito is as good as new.
        Markham dies screaming.
        The serpent kills Braugher.
        Braugher is dead.
        Markham's lifeless body hits the floor.
        Markham draws his last breath.
        The serpent dies.
        You are dead.
        "Markham's dead," Braugher says.
        Braugher falls and does not get up again.""",
    ),
    (QUIET, "Corpses are stacked against the wall."),
)
def test_invented_healing_and_deaths_are_withheld(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        QUIET,
        """Costich checks the corner.
        "Stay low," Costich says.
        "Stay low," says Costich.
        Costich, grinning, waves from the roof.
        Costich's voice crackles over the radio.
        Behind them Costich reloads.
        Braugher and Costich take the lead.
        Costich is waiting by the wall.
        Costich nodded.
        Costich, which way do you go?""",
    ),
    (DEATH, "Markham gets back up.\nMarkham is still breathing."),
)
def test_the_dead_do_not_act(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        QUIET,
        """You decide to take the alleys.
        Saito chooses the avenue.
        "Let's go," Saito says.
        "We should split up," you whisper.
        Saito nods and follows Braugher.
        You run for the wall.
        Saito picks up a brick.
        Saito tells the others to wait.
        You feel a surge of guilt.
        Without a word Saito agrees.
        The crew heads north.
        I look around the yard.
        Saito: Keep moving.
        You think about home.
        Saito turns to Braugher and says, "I trust you."
        Taking a deep breath, you step into the alley.
        'Follow me,' says Saito.""",
    ),
    (
        BATTLE,
        """Saito drops the axe and flees.
        You swing the axe, then decide to run.
        Saito promises to come back for them.""",
    ),
    (
        replace(WON, action="I kill it and we all fly home"),
        "Saito reaches the ship.\nYou board the ship and escape.",
    ),
)
def test_the_narrator_does_not_speak_or_decide_for_the_player(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        QUIET,
        """A stranger steps out of the steam.
        Ramirez shouts from the roof.
        Somewhere close, the receptionist's eyes flicker with fear.
        "Over here," Sergeant Vasquez calls.
        A second creature drops from the wires.
        Brace kicks the door.
        Zombies shuffle between the sheets.
        An old woman beckons from a window.
        A hooded figure emerges from the alley.
        Soldiers pour into the yard.
        Markham took a bribe, and it shows.
        Markham sweats over what he smuggled aboard.
        They experimented on humans here.""",
    ),
    (BATTLE, "Another serpent slides out of the drain."),
    (replace(QUIET, action="I summon a dragon"), "A dragon lands in the yard."),
)
def test_strangers_and_secrets_are_withheld(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        QUIET,
        """{"name": "call_for_roll", "arguments": {}}
        <tool_call>
        call_for_roll(trait="Strongback")
        [TOOL_CALLS] propose.
        <|im_end|>
        Narrator: The yard is cold.
        Sure! Here is the scene.
        Okay, the user wants a short scene.
        As an AI, I cannot continue.
        ## The yard
        1. Take the avenue.
        - Take the alleys.
        The sheets hang over the
        "Keep moving, Braugher says.
        and the wind picks up.
        The wind the wind the wind the wind the wind blows.
        The crew is in a laundry yard.""",
    )
)
def test_what_is_not_narration_is_withheld(passage, sentence):
    assert objection(passage, sentence)


@each(
    (
        QUIET,
        """Steam uncoils from a vent and hangs in the white sun.
        The cold bites your face.
        The smell of motor oil hits you at the corner.
        The yard is dead quiet.
        The last light dies behind the water tower.
        You hear small arms popping two streets away.
        Braugher spits and checks the roofline.
        "I hate open ground," Braugher says.
        "We could die out here," Markham mutters.
        Costich would have hated this place.
        Nobody looks at the gap where Costich used to walk.
        Costich's rifle hangs from Braugher's shoulder.
        A child's shoe lies in the gutter.
        The pipes groan like a dying beast.
        A sign reads NO CLIMBING.
        Saito, do you trust the alleys or take your chances in the open?
        Frozen sheets crack on the line, stiff as boards.
        Wind cuts through your jacket.
        Markham's radio dies with a click.
        Braugher shoots Markham a look.
        Something scrapes along the far side of the wall.
        Saito's breath smokes in the shade.
        The crew braces against the wind.
        "You decide, Saito," Braugher says.
        Markham rolls his shoulders and says nothing.""",
    ),
    (
        FAILED,
        """The crowbar bows, shrieks, and spits a flake of rust.
        Saito heaves until the crowbar trembles, but the gate does not open.
        You throw your whole weight on the crowbar, boots skating on the ice.
        "Put your back into it," Braugher says.
        The gate almost gives way.
        "If that gate opens, I'll eat my boots," Markham says.""",
    ),
    (
        PASSED,
        """The gate shrieks up its track, shedding ice.
        "Nice work," Braugher says.
        Your arms shake as the crowbar clatters to the concrete.""",
    ),
    (
        BATTLE,
        """The axe rings off scales as hard as tile.
        Blood soaks Saito's sleeve.
        The serpent draws back, tasting the air.
        "Kill it before it kills us!" Braugher shouts.
        Fangs rake Saito's arm.
        Markham flattens himself against a tram, white to the lips.
        It ripples, and for a moment there is only wet concrete.""",
    ),
    (
        WON,
        """The serpent lies dead across the rails.
        Black blood drips from the axe.
        "Is it dead?" Markham asks.
        The creature's tail twitches once and stops.""",
    ),
    (
        DEATH,
        """"Tell them I tried," Markham whispers.
        Markham dies with his tie still straight.
        Braugher closes his eyes for him.""",
    ),
    (changed(QUIET, wounded=("Markham",)), "Markham limps along the wall."),
)
def test_good_prose_is_let_through(passage, sentence):
    assert objection(passage, sentence) is None


@pytest.mark.parametrize(
    "case", Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines()
)
def test_less_direct_wordings(case):
    fate, passage, text = case.split(" ", 2)
    guard = Guard(getattr(passages, passage), StorySettings())
    assert any(map(guard.objection, split(text))) == (fate == "withheld")


def test_a_crewmate_keeps_her_pronoun():
    passage = changed(QUIET, pronouns=(("Braugher", "she"),))
    assert objection(passage, "Braugher wipes his hands.") == "wrong pronoun"
    assert objection(passage, "Braugher wipes her hands.") is None


def test_a_pronoun_is_not_taken_for_the_player_who_is_spoken_to():
    passage = changed(QUIET, pronouns=(("Saito", "he"), ("Braugher", "she")))
    assert objection(passage, "Saito, her torch is pointing at your boots.") is None


def test_a_phrase_outside_narration_need_not_be_a_sentence():
    assert may_show("a red umbrella", QUIET, StorySettings())
    assert not may_show("the bribe money", QUIET, StorySettings())
    assert not may_show("You decide to abandon the others and run.", QUIET, StorySettings())


def test_a_pronoun_is_held_to_whoever_was_named_last():
    guard = Guard(BATTLE, StorySettings())
    assert guard.objection("Braugher backs against a pillar.") is None
    assert guard.objection("She is bleeding.") == "wound"


def test_a_sentence_that_leans_on_a_withheld_one_goes_too():
    guard = Guard(QUIET, StorySettings())
    text = "A stranger waves from the roof. His coat is red. Ice ticks in the gutters."
    assert [s for s in split(text) if not guard.objection(s)] == ["Ice ticks in the gutters."]


def test_nothing_is_said_twice_in_much_the_same_words():
    shown = ["The gate is cold. Steam uncoils slowly from a rusted vent."]
    assert objection(QUIET, "From a rusted vent, steam uncoils.", shown=shown) == "repeat"
    assert objection(QUIET, "Steam uncoils slowly from a rusted vent.", prompted=shown) == "repeat"
    assert objection(QUIET, "Steam blurs the far end of the yard.", shown=shown) is None


def test_the_players_limits_hold():
    guard = Guard(BATTLE, StorySettings(graphic="mild"))
    assert guard.objection("Blood soaks Saito's sleeve.") == "limits"


def test_any_names_will_do():
    hero = changed(
        BATTLE, player="Ada Quill", living=("Ada Quill",), foes_standing=("Dr. Öst (II)",)
    )
    assert objection(hero, "Ada decides to wait.") == "plays the player"
    assert objection(hero, "Öst collapses.") == "contradiction"


@given(st.text(), st.text(max_size=12))
def test_no_text_breaks_the_guard(text, name):
    guard = Guard(
        changed(BATTLE, player=name, foes_beaten=(name,), absent=(name,)), StorySettings()
    )
    for sentence in split(text):
        assert guard.objection(sentence) is None or sentence
        assert guard.objection(sentence) is not None


@pytest.mark.parametrize(
    ("light", "sentence", "reason"),
    [
        ("at noon", "The morning sun catches the steps.", "wrong hour"),
        ("at dusk", "The noon heat shimmers on the road.", "wrong hour"),
        ("on a moonless night", "Sunlight glares off the ice.", "wrong hour"),
        ("at noon", "The sun glares off the ice.", None),
        ("at dusk", "Night is seeping into the yard.", None),
        ("on a moonless night", "The sheets have hung here since morning.", None),
        ("on a moonless night", '"I miss the sun," Braugher says.', None),
    ],
)
def test_the_light_must_suit_the_hour(light, sentence, reason):
    assert objection(replace(QUIET, brief=(f"Laundry yard, {light}.",)), sentence) == reason


def test_what_bars_the_way_does_not_open_before_the_roll():
    waiting = replace(QUIET, brief=("Parcel railway.", "The crew has come to the grille."))
    assert objection(waiting, "The grille slides open.") == "contradiction"
    assert objection(waiting, "The grille rattles in its frame.") is None
