"""The values that fill a prompt. A small model gets a few lines, and a large one the scene."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from narrator.core.fiction import Entry, described, find
from narrator.core.phrasing import capital
from narrator.core.situation import Situation, Speaker
from narrator.core.story import Line, Passage
from narrator.core.text import listed
from narrator.core.view import Meter, Trait
from narrator.english.address import called
from narrator.english.sentences import split
from narrator.gm import transcript
from narrator.gm.censor import Facts
from narrator.gm.master import Context
from narrator.gm.prompts import Prompts
from narrator.parsing.lookup import bearing_on

STORY_CHARACTERS = 6000
MOST_ENTRIES = 30
SMALL_WORDS = 400  # characters of a player's line; each token unseen by the server is a wait
SMALL_NOTES = 2


def fixed_values(prompts: Prompts, setting: str = "") -> dict[str, str]:
    return {"setting": setting or prompts.style.setting, "voice": prompts.style.voice}


def speaker_of(situation: Situation, key: str) -> Speaker:
    """One of the cast, a person in the fiction, or someone known only by how they were called."""
    if present := next((each for each in situation.cast if key in (each.id, each.name)), None):
        return present
    person = find(situation.fiction, key, "person") or Entry(kind="person", name=key)
    about = person.note + f", met at {person.place}" * (
        person.scene < situation.scene > 0 and bool(person.place)
    )
    return Speaker(person.name, person.name, about, wants=person.wants, state=person.standing)


def _introduced(speaker: Speaker) -> str:
    return (
        ". ".join(
            part.rstrip(".")
            for part in (
                f"{speaker.name}, {speaker.about}".rstrip(", "),
                capital(speaker.state),
            )
            if part
        )
        + "."
    )


def scene_values(context: Context, prompts: Prompts) -> dict[str, str]:
    situation = context.situation
    wishes = [entry.name for entry in situation.fiction if entry.sort == "wish"]
    return fixed_values(prompts, situation.setting) | {
        "place": situation.place,
        "description": situation.description,
        "now": situation.now,
        "props": ", ".join(situation.props),
        "player": situation.player.name,
        "dead": listed(situation.dead),
        "crew": listed([each.name for each in situation.cast if each.crew]),
        "wishes": " ".join(wishes[-3:]),
        "retold": f"{context.take}" * bool(context.take),
    }


def _of_passage(passage: Passage, context: Context, most_rules: int) -> dict[str, str]:
    values = {"result": " ".join(passage.result), "foe": passage.foe, "thread": passage.thread}
    if passage.kind == "aside":
        rules = bearing_on(passage.words, context.game.aids.rulebook)
        values["rules"] = " ".join(rules[:most_rules])
        values["numbers"] = ", ".join(f"{m.label} {m.value} of {m.most}" for m in _meters(context))
    return values


def _meters(context: Context) -> Sequence[Meter]:
    return context.view.sheet.meters if context.view.sheet else ()


def facts_for(passage: Passage, context: Context) -> Facts:
    rolled = [line.text for line in context.story if line.kind == "roll"][-1:]
    stakes = [context.view.proposal.stakes] if context.view.proposal else []
    told = (*bearing_on(passage.words, context.game.aids.rulebook), *passage.result, *stakes)
    # In "3 Health of 10" only the first number is what the player has.
    sentences = (re.sub(r" of \d+", "", each) for text in told for each in split(text))
    return Facts({meter.label: meter.value for meter in _meters(context)}, [*rolled, *sentences])


def small_values(passage: Passage, context: Context, prompts: Prompts) -> dict[str, str]:
    situation, words = context.situation, passage.words[:SMALL_WORDS]
    values = scene_values(context, prompts) | _of_passage(passage, context, most_rules=1)
    if situation.fiction and (new := situation.fiction[-1]).name in words:  # made of this very line
        situation = replace(situation, fiction=situation.fiction[:-1])
        values["result"] = values["result"] or prompts.small.reactions.get(new.sort, "")
    values |= {"words": words, "foe": " ".join(split(passage.foe)[:1])}
    here = transcript.exchanges(transcript.this_scene(context.story))
    if passage.kind == "talk":
        speaker = speaker_of(situation, passage.speaker)
        follows = not (context.take or called(words, [speaker.name]))
        story = transcript.this_scene(context.story) if follows else ()
        return values | _talk_values(speaker, words, situation, story)
    own = [exchange.told for exchange in here if exchange.modelled and not exchange.speaker]
    # The scene's question may name people and things that its description does not.
    asked = [line.text for line in transcript.this_scene(context.story) if line.kind == "question"]
    earlier = [*transcript.relevant([*asked[:1], *own[:-1]], words, 1), *own[-1:]]
    known = transcript.relevant(_facts(situation), words, SMALL_NOTES)
    return values | {"earlier": " ".join(earlier), "known": " ".join(known)}


def _facts(situation: Situation) -> Iterator[str]:
    player = situation.player
    things = [e.name for e in situation.fiction if e.kind == "thing" and e.holder == player.id]
    if carried := [*filter(None, [player.carries]), *things]:
        yield f"You carry, in your pockets and gear: {', '.join(carried)}."
    yield f"Your health and wounds: {player.state}."
    for each in situation.cast:
        friend = (
            f"Your friend {each.name} is the {each.about.partition(' (')[0]}, and is {each.state}."
        )
        yield friend if each.crew else _introduced(each)
    yield from (f"{name} is dead." for name in situation.dead)
    yield from situation.known
    yield from _entries(situation, situation.fiction)


def _entries(situation: Situation, entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        whose = f"{situation.player.name}'s " * entry.is_thread
        where = f", met at {entry.place}" * (entry.kind == "person" and bool(entry.place))
        if entry.sort != "wish":
            yield f"{whose}{described(entry, situation.names).rstrip('.')}{where}."


def _talk_values(
    speaker: Speaker, words: str, situation: Situation, story: Sequence[Line]
) -> dict[str, str]:
    player = situation.player.name
    # Shown more of its own replies, a small model only repeats them.
    last = [each for each in transcript.exchanges(story)[-1:] if each.speaker == speaker.id]
    heard = [f"{player}: {e.said}\n{speaker.name}: {_speech(e.told)}" for e in last if e.said]
    role = situation.player.about.partition(" (")[0]
    owed = [entry for entry in situation.fiction if entry.holder == speaker.id and entry.sort]
    others = [entry for entry in situation.fiction if entry.name != speaker.name]
    about = list(_entries(situation, others))
    if speaker.crew:
        about += [_introduced(other) for other in situation.cast if other is not speaker]
        about += [*situation.known, f"You want: {speaker.wants}."]
    known = [*_entries(situation, owed[-1:]), *transcript.relevant(about, words, 2)]
    return {
        "speaker": _introduced(speaker),
        "you": f"{player}, the {role}" if role else player,
        "scene": "" if speaker.crew else situation.description,
        "manner": speaker.manner,
        # Told its aim in life each time, a small model answers everything with that.
        "wants": "" if speaker.crew else speaker.wants,
        "shares": speaker.shares,
        "uneasy": speaker.uneasy,
        "heard": "\n".join(heard),
        "known": " ".join(dict.fromkeys(known)),
    }


def _speech(told: str) -> str:
    return " ".join(re.findall("“([^”]*)”", told.replace(",”", ".”"))) or told


def large_values(
    context: Context, prompts: Prompts, passage: Passage | None = None
) -> dict[str, str]:
    situation, view = context.situation, context.view
    traits = [trait for trait in view.sheet.traits if not trait.barred] if view.sheet else []
    entries = [entry for entry in situation.fiction if entry.sort != "wish"][-MOST_ENTRIES:]
    values = scene_values(context, prompts) | {
        "graphic": prompts.large.graphic.get(context.limits.graphic, ""),
        "you": _in_full(situation.player),
        "sheet": "\n".join(map(_trait, traits)),
        "secret": situation.secret,
        "cast": "\n".join(f"- {_in_full(speaker)}" for speaker in situation.cast),
        "known": "\n".join(f"- {fact}" for fact in situation.known),
        "fiction": "\n".join(f"- {_entry(entry, situation)}" for entry in entries),
        "story": transcript.whole(context.story, STORY_CHARACTERS),
    }
    if passage:
        speaker = speaker_of(situation, passage.speaker).name if passage.speaker else ""
        values |= _of_passage(passage, context, most_rules=6)
        values |= {"words": as_quoted(passage.words), "speaker": speaker}
    return values


def _trait(trait: Trait) -> str:
    tags = ", ".join(tag.name for tag in trait.tags if not tag.barred)
    return f"- {trait.name}: {tags or trait.note}"


def as_quoted(line: str) -> str:
    return json.dumps(line, ensure_ascii=False) if line else ""


def _in_full(speaker: Speaker) -> str:
    parts = (
        f"{_introduced(speaker)[:-1]}",
        speaker.id != speaker.name and f"Id: {speaker.id}",
        speaker.manner and f"Talks: {speaker.manner}",
        speaker.wants and f"Wants: {speaker.wants}",
        speaker.carries and f"Carries {speaker.carries}",
        speaker.shares and f"Shares the player's secret: {speaker.shares.rstrip('.')}",
        speaker.uneasy and f"Uneasy about {speaker.uneasy}",
    )
    return ". ".join(part for part in parts if part) + "."


def _entry(entry: Entry, situation: Situation) -> str:
    where = ""
    if entry.kind == "person":
        here = entry.scene == situation.scene
        where = " Here now." if here else f" Met at {entry.place or 'an earlier place'}."
    text = described(entry, situation.names).rstrip(".")
    return f"{'Detail' if entry.sort == 'detail' else entry.kind.capitalize()}: {text}.{where}"
