"""Deaths that did not happen, and the dead who will not lie still."""

import re
from collections.abc import Iterator

from narrator.english.words import any_of, stems
from narrator.storyteller.guard.scene import SOMEONE, Scene
from narrator.storyteller.guard.sentence import Clause, Sentence

_DYING = re.compile(
    any_of(
        "die, perish, expire, succumb, bleed out, bleed to death, stop breathing, go limp, "
        "breathe his last, breathe her last, breathe its last, breathe your last, pass away"
    )
    + r"|\b(?:dead(?! (?:end|ahead|silen\w+|quiet|still|weight|air|cent\w+|on|last|set|tired"
    r"|\w+s)\b)|lifeless|corpses?|carcass|slain|(?:last|final|dying) breath|death throes|to death"
    r"|no pulse|heart (?:stops|beats no more)|the end of|killed(?:$"
    r"| by| in| instantly)|(?:torn|cut|ripped|blown) (?:in half"
    r"|in two|apart|to pieces)|eyes (?:glaze\w*|go (?:dark|dull|blank)|star\w+ at nothing)"
    r"|sightless|life (?:leaves|drains|fades)|light (?:leaves|goes out of|fades from)"
    r"|body (?:lies|lay|falls|drops|slumps|crumples|hits)|(?:is|has) gone$|is no more)\b"
    r"|(?:does not|doesn't|will not|won't|will never"
    r"|never) (?:gets? up|rises?|moves?|see \w+) again"
    r"|(?:did not|didn't|does not|doesn't) (?:make it|survive)|(?:not|n't|no longer) breathing"
)
# "Saito's radio dies" and "Saito watches the engine die" kill nobody.
_LIFELESS_ANYWAY = re.compile(
    r"\b(?:radio|light(?! (?:leaves|goes out of|fades from))|lamp|engine|motor|screen|battery"
    r"|signal|voice|echo|sound|smile|word|laugh|terminal|line|channel|panel|power|comm|torch"
    r"|fire|alarm|wind|flare|coat|jacket|sleeve|watch)s?\b"
)
_KILLING = re.compile(
    any_of("kill, slay, murder, slaughter, finish off, destroy, devour, behead, gun down, cut down")
    + r"|\b(?:bury|buries|mourns?)\b"
)
_RENDING = re.compile(r"\b(?:apart|in half|in two|to pieces|whole|dead)$")
_URGING = re.compile(r"(?:just |let's )?(?:kill|finish|destroy)\b")
_LAST_ONE = re.compile(r"\b(?:(?:only|last) .*\b(?:alive|survivor)|sole survivor)\b")
_BODIES = re.compile(r"\b(?:corpses?|bodies|dead (?:body|man|woman|men|people)|a body)\b")
_AT_REST = re.compile(
    r"$|'d|(?:(?:lies?|lay)(?! down)|lying|was|were|had|would|should|used|died|never|always|once"
    r"|does not|doesn't|did|didn't|will not|won't|cannot|can't|stays?|remains?|deserved|knew"
    r"|said|told|gave|left|loved|liked|hated|wanted|owed|carried|kept|taught|saved|fell|too)\b"
    r"|(?:is|are|'s|'re) (?:still |really )?(?:dead|gone|not|no|lying|cold|still$|beyond|past)\b"
)
_A_DEED = re.compile(r" (?:and \w+ )?(?!(?:was|has|is|as|lies)\b)\w+s\b")
_MOURNING = re.compile(
    r"\b(?:was|were|had|would|used|should|did|died|dead|death|gone|lost|loss|left|without|where"
    r"|since|for|of|about|like|after|over|on|lies|lay|lying|body|miss\w*|remember\w*|name|no|not"
    r"|never|nobody|sorry|goodbye|poor|\w+ed)\b|n't|'d\b"
)
_LIVELY = re.compile(
    r"(?:boots|feet) (?:crunch|ring|pound|follow|scuff|thud)|"
    r"(?:voice|laugh\w*|shout|whisper|footsteps)\b(?! (?:is|are) (?:gone|missing))"
    r"|(?:hands?|eyes|fingers|chest) (?:open|grab|grip|reach|flutter|move|rise|tighten|meet|find)"
)
_SURVIVING = re.compile(
    any_of("survive, get up, get back up, stand up, recover, pull through, wake, rejoin, follow")
    + r"|\b(?:(?:still|is) (?:alive|breathing)|(?:be|is) (?:fine|okay|all right))\b"
)


def deaths(sentence: Sentence, scene: Scene) -> bool:
    if len(scene.facts.living) > 1 and any(c.claims(_LAST_ONE) for c in sentence.clauses):
        return True
    return any(
        who and not scene.may_be_down(who)
        for clause in sentence.clauses
        for who in _said_dead(clause, scene)
    )


def _said_dead(clause: Clause, scene: Scene) -> Iterator[str]:
    found = clause.claims(_DYING)
    if found and not _LIFELESS_ANYWAY.search(clause.text[: found.end() + 12]):
        named = clause.after(found.end()) if not found[0].startswith("die") else None
        yield named.who if named else clause.before(found.start())
    if clause.spoken and _URGING.match(clause.text):
        return
    if (found := clause.claims(_KILLING)) and (victim := clause.after(found.end())):
        yield "" if victim.owns else victim.who
    if found := clause.claims(_RENDING):
        yield from (m.who for m in clause.mentions if m.end + 1 == found.start() and m.start)
    if (found := clause.claims(_BODIES)) and not stems(found[0]) <= scene.seen:
        yield clause.before(found.start()) or SOMEONE


def the_dead_act(sentence: Sentence, scene: Scene) -> bool:
    # Those who die in this turn have their last words, and a ghost may be asked a question.
    silent = scene.gone - {*scene.facts.died, scene.passage.speaker}
    silent -= {scene.facts.player} if sentence.asks else set()
    # After a bare name, as in "Brace, grinning, waves", the next clause is still his.
    named = {clause.subject for clause in sentence.clauses if not clause.predicate}
    named |= {
        mention.who
        for clause in sentence.clauses
        for mention in clause.mentions
        if mention.end == len(clause.text) and ", who " in sentence.text
    }
    present = {m.who for clause in sentence.clauses for m in clause.mentions if not m.owns}
    if present & silent and not _MOURNING.search(sentence.text.casefold()):
        return True
    return sentence.speaker in silent or any(
        (clause.subject in scene.gone and clause.claims(_SURVIVING))
        or (clause.owner in silent and _LIVELY.match(clause.predicate))
        or (_doer(clause, named) & silent and not _AT_REST.match(clause.predicate))
        or any(
            mention.who in silent and not mention.owns and _A_DEED.match(clause.text, mention.end)
            for mention in clause.mentions
        )
        for clause in sentence.clauses
    )


def _doer(clause: Clause, named: set[str]) -> set[str]:
    if clause.text.startswith("who "):
        return named
    return {clause.subject} if not clause.carried or clause.subject in named else set()
