"""The player's character says, thinks and does only what the player chose."""

import re

from narrator.english.words import COMMON, any_of, stem, stems, words
from narrator.storyteller.guard.scene import GROUP, Scene
from narrator.storyteller.guard.sentence import Clause, Sentence

_SPEAKING = re.compile(
    any_of(
        "say, tell, ask, reply, answer, respond, shout, yell, whisper, mutter, murmur, call, cry, "
        "scream, snarl, growl, bark, order, promise, swear, vow, admit, confess, explain, insist, "
        "declare, announce, apologize, apologise, beg, plead, joke, curse, thank, speak, suggest"
    )
)
_CHOOSING = re.compile(
    any_of(
        "decide, choose, resolve, opt, agree, refuse, accept, intend, plan, want, wish, hope, "
        "think, believe, realize, realise, conclude, reckon, figure, wonder, regret, trust, "
        "forgive, love, hate, nod, smile, grin, laugh, shrug, make up, give up, give in, "
        "surrender, abandon, betray, volunteer, sacrifice, "
        "settle on, know what, know that, know you, "
        "know he, know she, have no choice, change your mind, "
        "come to a decision, feel that, know the"
    )
    + r"|(?:feels?|felt|is|are|'re) (?:\w+ ){0,3}?(?:afraid"
    r"|terrified|guilt|ashamed|shame|proud|pride"
    r"|relie[fv]|happy|angry|anger|determin|confiden|hope|sure|certain|ready|glad|sorry|resolve)"
)
# Going somewhere or winning is never just the look of an action.
_ARRIVING = re.compile(
    any_of(
        "leave, flee, escape, retreat, head, set off, set out, move on, press on, walk away, "
        "run away, run off, turn back, arrive, board, win, lead, continue, proceed, enter"
    )
    + r"|reach(?:es|ed)? the|makes? (?:your|his|her|their) way|(?:finds?|discovers?) an?\b"
)
# What merely happens to someone.
_UNDERGOING = re.compile(
    any_of(
        "see, hear, feel, smell, taste, notice, glimpse, sense, spot, watch, look, stare, stand, "
        "stumble, stagger, reel, flinch, wince, gasp, pant, cough, shiver, shake, tremble, blink, "
        "breathe, sweat, bleed, fall, land, slip, slide, skid, sway, ache, freeze, hang, lie, sit, "
        "come, catch, lose, fail, miss, get, remain, stay, face, wait, hold, need, seem, end up, "
        "squint, strain, struggle, limp, make out, find yourself, find himself, find herself"
    )
    + r"|(?:is|are|was|were|has|have|had|can|cannot|could|will|would|might|may|must|do|does|did|not"
    r"|never|barely|almost)(?:n't|'t)?\b|'(?:s|re|ve|ll|d)\b"
)
_AUXILIARY = re.compile(r"^(?:(?:has|have|had|will|'ve|'ll) (?:\w+ly |already )?)")


def plays_the_player(sentence: Sentence, scene: Scene) -> bool:
    player = scene.facts.player
    if not player:
        return False
    if sentence.speaker == player and not _their_own_words(sentence.speech, scene):
        return True
    described = bool(stems(sentence.narration) & scene.action - stems(" ".join(scene.people)))
    return any(
        _decides(clause, scene, described)
        for clause in sentence.clauses
        if not clause.spoken and not sentence.asks
    )


def _their_own_words(speech: str, scene: Scene) -> bool:
    return " ".join(words(speech)) in " ".join(words(scene.passage.action))


def _decides(clause: Clause, scene: Scene, described: bool) -> bool:
    player = scene.facts.player
    if clause.owner == player:
        return bool(
            re.match(
                r"(?:mind is made|decision|resolve|choice is|(?:feet|legs) (?:carry|take))",
                clause.predicate,
            )
        )
    deed = _AUXILIARY.sub("", clause.predicate)
    # The subject may come late: "Without a word Saito decides".
    for mention in clause.mentions:
        rest = clause.text[mention.end :].strip()
        late = mention.who == player and not mention.owns and clause.carried and mention.start
        if late and (_CHOOSING.match(rest) or _SPEAKING.match(rest)) and not clause.supposed:
            return True
    if clause.subject not in (player, GROUP) or not deed or clause.supposed:
        return False
    verb = next(iter(words(deed)), "")
    if _ARRIVING.match(deed):
        return not stems(deed) <= scene.known
    if clause.subject == GROUP:
        return bool(re.match(any_of("decide, choose, agree, opt, vote"), deed))
    if _CHOOSING.match(deed) or _SPEAKING.match(deed):
        return stem(verb) not in scene.action
    if (
        described
        or _UNDERGOING.match(
            deed if clause.predicate.startswith(("will", "'ll")) else clause.predicate
        )
        or stem(verb) in scene.briefed
    ):
        return False
    # A clause with no subject of its own counts only when it starts with something like a verb.
    return verb not in COMMON and (not clause.carried or _takes_an_object(deed))


def _takes_an_object(deed: str) -> bool:
    return bool(
        re.match(r"\w+(?<!ing) (?:the|a|an|your|his|her|for|toward|towards|into|off)\b", deed)
    )
