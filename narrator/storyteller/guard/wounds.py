"""Wounds that nobody took, wounds denied, and healing."""

import re
from collections.abc import Iterator

from narrator.english.words import any_of
from narrator.storyteller.guard.scene import FOES, GROUP, SOMEONE, Scene
from narrator.storyteller.guard.sentence import Clause, Mention, Sentence

_BODY = (
    r"(?:(?:fore)?arm|leg|hand|shoulder|chest|side|rib|thigh|calf|face|cheek|neck|throat|back"
    r"|head|skull|scalp|forehead|temple|jaw|nose|eye|ear|lip|knee|ankle|wrist|foot|feet|finger"
    r"|palm|knuckle|hip|belly|stomach|gut|skin|flesh"
    r"|bone|shin|elbow|spine|torso|lung|limb|vein)s?\b"
)
_THEIR_BODY = re.compile(rf" ?(?:\w+ )?{_BODY}")
_WOUNDING = re.compile(
    any_of(
        "slash, slice, cut, tear, rip, bite, sink, pierce, stab, gash, gore, rake, claw, maul, "
        "burn, sear, scorch, scald, blister, graze, nick, clip, wound, injure, hurt, shoot, hit, "
        "strike, punch, smash, crush, shatter, break, crack, split, impale, skewer, shred, "
        "lacerate, puncture, sever, slam into, bury itself, lodge, eat, lay open"
    )
    + r"(?: (?:deep|deeply|clean|hard))?(?: (?:into|through|across|open|off|down|in))?"
)
_WEAPON = re.compile(
    r"\b(?:bullet|round|slug|shrapnel|shard|splinter|claw|talon|fang|teeth|jaws|quill|barb|blade"
    r"|knife|horn|tail|venom|poison|tentacle|acid|beam|blow|blast)s?\b(?! (?:his|her) nose)"
)
_NEAR_MISS = re.compile(
    r"\b(?:past|over|above|from|at|toward|towards|near|by"
    r"|beside|of|for|to|on|behind|between|with|after|closer)\b"
)
_MENACING = re.compile(
    any_of(
        "watch, eye, see, hear, smell, notice, spot, study, face, follow, track, stalk, hunt, "
        "circle, ignore, miss, want, pick, choose, block, know, give, tell, ask, offer, regard, "
        "look, leave, have, keep, let, greet, mock, dare, pass, find"
    )
    + r"|(?:is|are|has|does|never|not)\b"
)
_FELLED = re.compile(
    r"(?:falls|fell|goes down|drops|collapses|crumples|slumps)(?:$| to the (?:ground|floor)| with)"
    r"|(?:howls|shrieks|writhes)\b"
)
_WOUNDED = re.compile(
    r"(?:\b(?:is|are|am|was|were|been|gets?|got)|'s|'re|'m) (?:\w+ly )?(?:hit|shot|stabbed|bitten"
    r"|hurt|burned|burnt|cut(?! off)|gored|slashed|struck|mauled|poisoned|infected|impaled)\b"
    r"|\b(?:takes?|took|suffers?|catch(?:es)?) (?:a|an|another|the) (?:\w+ )?(?:hit|bullet|round"
    r"|wound|blow|slug|injury|quill)\b|\b(?:unconscious"
    r"|blacks? out|passes out|knocked (?:out|\w+less))\b"
    r"|\b(?:fresh|new) (?:wound|gash|cut|burn)|\bblood (?:pour|spurt|spray|gush|spill|well|stream)"
)
_WOUND = re.compile(
    r"\b(?:bleed\w*|bled|blood(?:y|ied)?\b|wound(?:s|ed)?\b(?! (?:up|around|tight))|injur\w+"
    r"|gash\w*|limp(?:s|ing)|bruis\w+|(?:in|with|of) (?:pain|agony)|pain \w+ (?:through|up|in)"
    rf"|(?:a|the|deep) (?:cut|burn)\b|(?:torn|burned|burnt|cut) {_BODY}"
    rf"|(?:clutch|cradl|nurs)\w+ (?:at )?(?:his|her|your) (?:\w+ )?{_BODY}"
    rf"|{_BODY} (?:is|are) (?:\w+ )?(?:raw|blistered"
    rf"|torn|split|scorched|scraped|scratched|swollen))"
)
_MAIMING = re.compile(
    rf"\b(?:broken|shattered|severed|crushed|mangled|missing|fractured|dislocated) {_BODY}"
    rf"|\b{_BODY} (?:is |are )?(?:snaps?(?! \w)|breaks?(?! into)|broken|shatter\w*|severed"
    r"|(?:torn|ripped|blown) off)|\b(?:los(?:es?|t)|breaks?|broke|sprains?|severs?"
    r"|(?:tear|rip|bite)s? off) (?:an?|his|her|your|\w+'s) (?:left |right )?"
    r"(?:arm|leg|hand|eye|finger|ankle|wrist|rib)s?\b"
)
_UNHURT = re.compile(
    r"\b(?:unhurt|unharmed|unscathed|uninjured|untouched|(?:without|not) a (?:scratch|mark)"
    r"|no (?:harm|injury|wound)|(?:nobody|no one) (?:is|was|gets|got) (?:hurt|hit|harmed))"
    r"|(?:\bnot|n't) (?:hurt|injured|hit)\b"
)
# What bites, stings or hits, and leaves no mark.
_HARMLESS = re.compile(
    r"\b(?:cold|chill|frost|wind|air|breeze|light|sun\w*|glare|smell|stench|stink|reek|smoke|dust"
    r"|heat|sound|noise|silence|voice|words?|snow|sleet|rain|sweat|fear|thought|truth|shadows?"
    r"|ozone|fumes|steam|effort|strain|look|glance|grin|smile|straps?)\b"
)
_FIGURE_OF_SPEECH = re.compile(r" ?(?:a (?:look|glance|grin)|off\b|short|lip|tongue|knuckles)")
_HEALING = re.compile(
    any_of("heal, regenerate, revive, resurrect, cure, recuperate, come back to life")
    + r"|\b(?:(?:wound|cut|gash|burn|bite|injur|flesh|skin|bone)\w* (?:\w+ ){0,5}?"
    r"(?:clos|knit|mend|seal|fad|vanish|disappear|gone|forgotten)\w*"
    r"|(?:patch|stitch)\w* (?:\w+ ){1,2}up|patched up|good as new|(?:full|back to) strength"
    r"|(?:strength|vigou?r) (?:\w+ ){0,2}(?:returns|back|restored)|feels? (?:\w+ )?better"
    r"|(?:fully|completely) (?:recover|restor)\w+|whole again"
    r"|colou?r returns|(?:medicine|medkit|stim\w*) \w+"
    r"|(?:regain|recover|restor)\w* (?:\w+ )?(?:strength|from)|bleeding (?:stops|has stopped)"
    r"|(?:stop|staunch|stanch)\w* the bleeding"
    r"|pain (?:\w+ )?(?:vanishes|disappears|gone|melts|fades)"
    r"|(?:mend|clos|seal|bandag|treat|dress)\w* (?:the|his|her|your|\w+'s) (?:\w+ )?"
    r"(?:wound|gash|injur)\w*)"
)


def wounds(sentence: Sentence, scene: Scene) -> bool:
    facts = scene.facts
    just_hurt = {*facts.hurt, *facts.died}
    ever_hurt = {*just_hurt, *facts.wounded, *facts.dead}
    for clause in sentence.clauses:
        if any(who in scene.people - just_hurt for who in _reached(clause)):
            return True
        for victims, hurt in ((_struck(clause), just_hurt), (_suffering(clause, scene), ever_hurt)):
            for victim in victims:
                if victim in scene.people - hurt or (victim in (GROUP, SOMEONE) and not hurt):
                    return True
        maimed = clause.claims(_MAIMING)
        if maimed and clause.before(maimed.end()) in scene.people - scene.gone:
            return True
        denied = clause.claims(_UNHURT) if facts.hurt else None
        if denied and clause.before(denied.start()) in (*facts.hurt, "", GROUP):
            return True
    return False


def healing(sentence: Sentence, scene: Scene) -> bool:
    return not _HEALING.search(scene.told.casefold()) and any(
        clause.claims(_HEALING) for clause in sentence.clauses
    )


def _struck(clause: Clause) -> Iterator[str]:
    """Who is said to be hurt just now."""
    for blow in _WOUNDING.finditer(clause.text):
        target = clause.after(blow.end())
        if (
            target
            and clause.states(blow.start())
            and not _HARMLESS.search(clause.text, 0, blow.start())
            and not _FIGURE_OF_SPEECH.match(clause.text, target.end)
            and (not target.owns or _in_the_flesh(clause, target))
        ):
            yield target.who
    # Whatever the verb, a weapon that comes before someone's body has reached it.
    if weapon := clause.claims(_WEAPON):
        for target in clause.mentions:
            between = clause.text[weapon.end() : target.start]
            held = re.search(r"\b(?:hands?|fists?|fingers)\b", clause.text[target.end :])
            bodily = _in_the_flesh(clause, target) or re.match(
                " in the ", clause.text[target.end :]
            )
            if between and bodily and not held and not _NEAR_MISS.search(between):
                yield target.who
    if clause.states(0) and not clause.spoken and _FELLED.match(clause.predicate):
        yield clause.subject
    if found := clause.claims(_WOUNDED):
        yield _whose(clause, found)


def _reached(clause: Clause) -> Iterator[str]:
    """Whom a foe does anything to, short of threatening them."""
    vague = re.match(r"(?:it|they|he|she)\b", clause.text)
    if clause.subject in FOES and not vague and not _MENACING.match(clause.predicate):
        start = len(clause.text) - len(clause.predicate)
        for target in clause.mentions:
            between = clause.text[start : target.start]
            bodily = not target.owns or _in_the_flesh(clause, target)
            if between and bodily and clause.states(target.start):
                yield "" if _NEAR_MISS.search(between) else target.who


def _suffering(clause: Clause, scene: Scene) -> Iterator[str]:
    """Who is said to have a wound, which may be an old one. A question can say so too."""
    found = clause.claims(_WOUND)
    if found and not any(mention.who in FOES for mention in clause.mentions):
        anyones = clause.text[: found.start()].endswith("the ") and scene.facts.hurt
        yield "" if anyones else _whose(clause, found)
    for mention in clause.mentions:
        owns = mention.owns or clause.text.startswith("'s ", mention.end)
        if owns and _WOUND.match(clause.text[mention.end :].removeprefix("'s").lstrip()):
            yield mention.who


def _whose(clause: Clause, found: re.Match[str]) -> str:
    bodies = [mention.who for mention in clause.mentions if _in_the_flesh(clause, mention)]
    return bodies[0] if bodies else clause.before(found.start())


def _in_the_flesh(clause: Clause, mention: Mention) -> bool:
    return mention.owns and bool(_THEIR_BODY.match(clause.text, mention.end))
