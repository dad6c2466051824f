"""Wounds, healing and deaths that did not happen, and the dead who will not lie still."""

import re
from collections.abc import Iterator

from narrator.storyteller.guard.scene import FOES, GROUP, SOMEONE, Scene
from narrator.storyteller.guard.sentence import Clause, Sentence
from narrator.storyteller.words import any_of, stems

_BODY = (
    r"(?:(?:fore)?arm|leg|hand|shoulder|chest|side|ribs?|thigh|calf|face|cheek|neck|throat|back"
    r"|head|skull|scalp|forehead|temple|jaw|nose|eye|ear|lip|knee|ankle|wrist|foot|finger|palm"
    r"|knuckle|hip|belly|stomach|gut|skin|flesh|bone|shin|elbow|spine|torso|lung|limb)s?\b"
)
_INTO = r"(?: (?:deep|deeply|clean|hard))?(?: (?:into|through|across|open|off|down|in))?"
_WOUNDING = re.compile(
    any_of(
        "slash, slice, cut, tear, rip, bite, sink, pierce, stab, gash, gore, rake, claw, maul, "
        "burn, sear, scorch, scald, blister, graze, nick, clip, wound, injure, hurt, shoot, hit, "
        "strike, punch, smash, crush, shatter, break, snap, impale, skewer, shred, lacerate, "
        "puncture, sever, slam into, bury itself, lodge, eat, dig into, lay open"
    )
    + _INTO
)
_PROJECTILE = re.compile(
    r"\b(?:bullet|round|shot|slug|shrapnel|shard|claw|fang|quill|blade|horn|tail|acid|beam|blow)s? "
    r"(?:\w+ )?(?:catch|caught|find|found|takes?|open|splash|spatter|drives?)\w*" + _INTO
)
_WOUNDED = re.compile(
    r"(?:\b(?:is|are|am|was|were|been|gets?|got)|'s|'re|'m) (?:\w+ly )?(?:hit|shot|stabbed|bitten"
    r"|hurt|burned|burnt|cut(?! off)|gored|slashed|struck|mauled|poisoned|infected|impaled)\b"
    r"|\b(?:takes?|took|suffers?|catch(?:es)?) (?:a|an|another|the) (?:\w+ )?(?:hit|bullet|round"
    r"|wound|blow|slug|injury|quill)\b|\b(?:unconscious|blacks? out|passes out|knocked out)\b"
    r"|\b(?:fresh|new) (?:wound|gash|cut|burn)"
)
_WOUND = re.compile(
    r"\b(?:bleed\w*|bled|blood(?:y|ied)?|wound(?:s|ed)?(?! (?:up|around|tight))|injur\w+|gash\w*"
    r"|limp(?:s|ing)|bruis\w+|(?:in|with|of) (?:pain|agony)|pain (?:\w+ )(?:through|up|in)"
    rf"|(?:a|the|deep) (?:cut|burn)\b|(?:torn|burned|burnt|cut) {_BODY})"
)
_CLUTCHING = re.compile(rf"\b(?:clutch|cradl|nurs)\w+ (?:at )?(?:his|her|your) (?:\w+ )?{_BODY}")
_MAIMING = re.compile(
    rf"\b(?:broken|shattered|severed|crushed|mangled|missing|fractured|dislocated|sprained) {_BODY}"
    rf"|\b{_BODY} (?:is |are )?(?:snaps?(?! \w)|breaks?|broken|shatter\w*|severed|(?:torn|ripped|blown) off)"
    rf"|\b(?:los(?:es?|t)|breaks?|broke|twists?|sprains?|severs?|(?:tear|rip|bite)s? off) (?:an?|his|her|your|\w+'s) (?:left |right )?(?:arm|leg|hand|eye|finger|ankle|wrist|rib)s?\b"
)
_UNHURT = re.compile(
    r"\b(?:unhurt|unharmed|unscathed|uninjured|untouched|(?:without|not) a (?:scratch|mark)"
    r"|(?:nobody|no one) (?:is|was|gets|got) (?:hurt|hit|harmed)|(?:not|n't) (?:hurt|injured|hit)\b)"
)
# What bites, stings or hits, and leaves no mark.
_HARMLESS = re.compile(
    r"\b(?:cold|chill|frost|wind|air|breeze|light|sun\w*|glare|smell|stench|stink|reek|smoke|dust"
    r"|heat|sound|noise|silence|voice|words?|snow|sleet|rain|sweat|fear|thought|truth|shadows?"
    r"|ozone|fumes|steam|effort|strain|look|glance|grin|smile|straps?)\b"
)
_HEALING = re.compile(
    any_of("heal, regenerate, revive, resurrect, cure, recuperate, come back to life")
    + r"|\b(?:(?:wound|cut|gash|burn|injur|flesh|skin|bone)\w* (?:\w+ ){0,4}?"
    r"(?:clos|knit|mend|seal|fad|vanish|disappear|gone)\w*"
    r"|(?:patch|stitch)\w* (?:\w+ ){1,2}up|patched up|good as new|(?:full|back to) (?:strength|normal)"
    r"|(?:strength|vigou?r) (?:\w+ )?(?:returns|back|restored)|(?:fully|completely) (?:recover|restor)\w+"
    r"|(?:regain|recover|restor)\w* (?:\w+ )?(?:strength|from)|bleeding (?:stops|has stopped)"
    r"|(?:stop|staunch|stanch)\w* the bleeding|pain (?:\w+ )?(?:vanishes|disappears|gone|melts|fades)"
    r"|(?:mend|clos|seal|bandag|treat|dress)\w* (?:the|his|her|your|\w+'s) (?:\w+ )?(?:wound|gash|injur)\w*)"
)
_DYING = re.compile(
    any_of(
        "die, perish, expire, succumb, bleed out, bleed to death, stop breathing, go limp, "
        "breathe his last, breathe her last, breathe its last, breathe your last, pass away"
    )
    + r"|\b(?:dead(?! (?:end|ahead|silen\w+|quiet|still|weight|air|cent\w+|on|last|set|tired|\w+s\b))"
    r"|lifeless|corpses?|carcass|slain|(?:last|final|dying) breath|death throes|to death|no pulse"
    r"|heart stops|killed\W*$|killed (?:by|in|instantly)|never (?:gets up|rises|moves) again"
    r"|life (?:leaves|drains|fades)|body (?:lies|lay|falls|drops|slumps|crumples|hits))\b"
    r"|(?:does not|doesn't|will not|won't) (?:get up|rise|move) again|(?:did not|didn't) (?:make it|survive)"
)
_KILLING = re.compile(
    any_of("kill, slay, murder, slaughter, finish off, destroy, devour, behead, gun down, cut down")
)
_BEHEADING = re.compile(r"\b(?:head (?:clean )?off|skull (?:splits|caves|bursts)|neck snaps)\b")
_BODIES = re.compile(r"\b(?:corpses?|bodies|dead (?:body|man|woman|men|people)|a body)\b")
_AT_REST = re.compile(
    r"$|'d|(?:lies?|lay|lying|was|were|had|would|used|died|never|always|once|does not|doesn't"
    r"|did|didn't|will not|won't|cannot|can't|stays?|remains?|deserved|knew|said|told|gave|left"
    r"|loved|liked|hated|wanted|owed|carried|kept|taught|saved|fell|too)\b"
    r"|(?:is|are|'s|'re) (?:still |really )?(?:dead|gone|not|no|lying|cold|still\W*$|beyond|past)\b"
)
_LIVELY = re.compile(
    r"(?:voice|laugh\w*|shout|whisper|footsteps)\b(?! (?:is|are) (?:gone|missing))"
    r"|(?:hands?|eyes|fingers|chest) (?:open|grab|grip|reach|flutter|move|rise|tighten|meet|find)"
)
_SURVIVING = re.compile(
    any_of("survive, get up, get back up, stand up, recover, pull through, wake, rejoin, follow")
    + r"|\b(?:(?:still|is) (?:alive|breathing)|(?:be|is) (?:fine|okay|all right))\b"
)


def wounds(sentence: Sentence, scene: Scene) -> bool:
    facts = scene.facts
    for clause in sentence.clauses:
        for victim, fresh in _victims(clause):
            hurt = {*facts.hurt, *facts.died, *(() if fresh else (*facts.wounded, *facts.dead))}
            if victim in (GROUP, SOMEONE) and fresh and not hurt:
                return True
            if victim in scene.people and victim not in hurt:
                return True
        maimed = clause.claims(_MAIMING)
        if maimed and clause.before(maimed.end()) in scene.people - scene.gone:
            return True
        if facts.hurt and (denied := clause.claims(_UNHURT)):
            spared = clause.before(denied.start())
            if spared in facts.hurt or spared in ("", GROUP):
                return True
    return False


def _victims(clause: Clause) -> Iterator[tuple[str, bool]]:
    """Who is said to be hurt, and whether just now."""
    for pattern in (_WOUNDING, _PROJECTILE):
        for blow in pattern.finditer(clause.text):
            stated = clause.claims(re.compile(re.escape(blow[0])))
            target = clause.after(blow.end())
            if not stated or not target or _HARMLESS.search(clause.text, 0, blow.start()):
                continue
            rest = clause.text[target.end :].strip()
            if re.match(
                r"(?:a (?:look|glance|grin)|off\b|short|lips?|tongue|head (?:up|round))", rest
            ):
                continue
            if not target.owns or re.match(rf"(?:\w+ )?{_BODY}", rest):
                yield target.who, True
    if found := clause.claims(_WOUNDED):
        yield clause.before(found.start()), True
    if (found := clause.claims(_WOUND)) or (found := clause.claims(_CLUTCHING)):
        bodies = [
            m
            for m in clause.mentions
            if m.owns and re.match(rf" ?(?:\w+ )?{_BODY}", clause.text[m.end :])
        ]
        foes_blood = any(mention.who in FOES for mention in clause.mentions)
        if not foes_blood:
            yield bodies[0].who if bodies else clause.before(found.start()), False


def healing(sentence: Sentence, scene: Scene) -> bool:
    return not _HEALING.search(scene.told.casefold()) and any(
        clause.claims(_HEALING) for clause in sentence.clauses
    )


def deaths(sentence: Sentence, scene: Scene) -> bool:
    return any(
        who and not scene.may_be_down(who)
        for clause in sentence.clauses
        for who in _said_dead(clause, scene)
    )


def _said_dead(clause: Clause, scene: Scene) -> Iterator[str]:
    if found := clause.claims(_DYING):
        named = clause.after(found.end()) if found[0] in ("dead", "dying", "lifeless") else None
        # "Saito's radio dies" and "Saito watches the engine die" kill nobody.
        thing = re.search(
            r"\b(?:radio|light|lamp|engine|motor|screen|battery|signal|voice|echo|sound|smile"
            r"|words?|laugh|terminal|line|channel|panel|power|comms?|torch|fire|alarm|wind)s?\b",
            clause.text[: found.end() + 12],
        )
        if not thing:
            yield named.who if named else clause.before(found.start())
    urged = clause.spoken and re.match(r"(?:just |let's )?(?:kill|finish|destroy)\b", clause.text)
    if not urged and (found := clause.claims(_KILLING)) and (victim := clause.after(found.end())):
        yield "" if victim.owns else victim.who
    if (found := clause.claims(_BODIES)) and not stems(found[0]) <= scene.seen:
        yield clause.before(found.start()) or SOMEONE
    if found := clause.claims(_BEHEADING):
        yield clause.before(found.end())


def the_dead_act(sentence: Sentence, scene: Scene) -> bool:
    # Those who die in this turn have their last words, and a ghost may be asked a question.
    silent = scene.gone - {*scene.facts.died, scene.passage.speaker}
    if sentence.speaker in silent:
        return True
    for clause in sentence.clauses:
        if clause.subject in scene.gone and clause.claims(_SURVIVING):
            return True
        if clause.owner in silent and _LIVELY.match(clause.predicate):
            return True
        if clause.subject not in silent or (sentence.asks and clause.subject == scene.facts.player):
            continue
        # After a bare name, as in "Brace, grinning, waves", the next clause is still his.
        follows_name = any(
            not c.predicate and c.subject == clause.subject for c in sentence.clauses
        )
        own = not clause.carried or follows_name
        if own and not _AT_REST.match(clause.predicate):
            return True
    return any(
        mention.who in silent
        and not mention.owns
        and re.match(r" (?:and \w+ )?(?!was|has|is\b|lies)\w+s\b", clause.text[mention.end :])
        for clause in sentence.clauses
        for mention in clause.mentions
    )
