"""Claims against the roll, and against which foes still stand."""

import re

from narrator.english.words import any_of, stem, stems, words
from narrator.storyteller.guard.scene import FOES, GROUP, Scene
from narrator.storyteller.guard.sentence import Clause, Sentence

_SUCCESS = re.compile(
    any_of(
        "succeed, manage to, pull it off, make it, do the trick, pay off, give way, get through, "
        "get past, get across, get clear, break through, break free, slip past, slip free, "
        "unlock, yield, relent, prevail, triumph, overcome, find its mark, find the mark, "
        "hit home, strike home, strike true, land true, land safely, turn green, flash green, "
        "blink green, back down, stand down, stand aside, step aside, power down, lower their, "
        "spring free, roar to life, come to life, let you pass, let you through, wave you through"
    )
    + r"|\b(?:success\w*|victor\w+|triumphant\w*|flawless\w*|effortless\w*|with ease|did it"
    r"|(?:nice|good|great|fine) (?:work|job|shot|one|going|hit|thinking)|(?:well|nicely) done"
    r"|(?:it|that|plan|trick|bluff|gamble|ruse|code|effort) work(?:s|ed)|access granted"
    r"|direct hit|no match for|without a hitch|like a charm"
    r"|(?:are|is|seems?) (?:convinced|persuaded|fooled)"
    r"|(?:way|path|road|route|coast) (?:\w+ )?(?:is|lies|stands) (?:now )?(?:clear|open)"
    r"|(?:we're|you're|we are|you are|crew is) (?:through|in|clear|across|safe)\W*$"
    r"|(?:swing|slide|click|pop|burst|flie|spring|creak|grind|hisse)s? (?:wide )?open)\b"
    r"|^(?:the crew|everyone|you|we) (?:all )?(?!look|see"
    r"|peer|stare)\w+ (?:through|past|across|under it)\b"
)
_FAILURE = re.compile(
    any_of(
        "fail, botch, fumble, backfire, misfire, fall short, come up short, go wide, go wrong, "
        "go badly, fly wide, bounce off, glance off, hold fast, hold firm, come to nothing, "
        "do nothing, blow it"
    )
    + r"|\b(?:failure|unsuccessful\w*|in vain|to no avail|no (?:use|good|effect|luck)|futile"
    r"|fruitless\w*|harmlessly|uselessly|access denied"
    r"|nothing happens|makes? no difference|(?:nice|good) try|unable to"
    r"|(?:still|stays?|remains?) (?:\w+ly )?(?:locked|blocked|stuck|sealed|shut|closed|jammed|put)"
    r"|nothing \w+ (?:do|does|tr\w+) \w+"
    r"|miss(?:es|ed)?(?:$| by| its| the (?:mark|target)| \w+ly)|unimpressed|unconvinced"
    r"|los(?:e|es|t) (?:your|his|her|their) (?:grip|footing|hold))\b"
    r"|(?:\bnot|n't|\bcannot|\brefuses to) (?:\w+ )?(?:budge|work(?:ing)?|open|enough|succeed"
    r"|manage|give|yield|make it|get through|get it|get past)\b"
)
_BARRIERS = stems(
    "door gate hatch lock bolt chain shutter grille barrier barricade fence obstacle mechanism"
)
_BREACH = re.compile(
    any_of(
        "open, give, part, break, snap, shatter, buckle, collapse, topple, pop, release, burst, "
        "disengage, retract, crumble, roll aside, roll back, roll up, slide aside, slide back, "
        "crash down, come free, come loose, come away, clear, surrender"
    )
    + r"|\b(?:off its hinges|behind (?:you|them)|ajar|upwards?|inwards?|aside)\b"
)
_HOLDING = re.compile(r"(?:\b(?:holds?|held|resists?)|(?:not|n't) (?:move|shift))$")
_DEFEAT = re.compile(
    r"(?:(?:is|are|was|were|has|have|lies?|'s|'re) )?(?:(?:been|now|finally|all) )?(?:"
    + any_of(
        "collapse, crumple, topple, slump, keel over, go down, go still, go limp, fall silent, "
        "fall still, flee, retreat, surrender, give up, run off, run away, slink away, slink off, "
        "turn tail, scatter, explode, dissolve, stop moving, fall dead, drop dead, fall apart, "
        "shut down, fall to the, drop to the, crash to the, lie in, burst apart, break and run"
    )
    + r"|(?:falls?|fell|drops?|down|gone|still|motionless|done)\W*$|no longer|moves? no more"
    r"|(?:defeated|beaten|destroyed|finished|vanquished|routed|disabled|no more)\b)"
)
_BEATING = re.compile(
    any_of("fell, defeat, beat, vanquish, rout, disable, drive off, drive away, bring down, end")
    + r"|\b(?:fallen|dying|downed|remains of|wreck of)\b"
)
_VITALS = re.compile(r" ?(?:head|skull|neck|throat|heart|spine|brain)s?\b")
_RUIN = re.compile(
    any_of("split, shatter, crush, sever, cleave, burst, explode, cave, break, slit, pierce, stave")
    + r"|\bclean off\b"
)
_OVER = re.compile(
    r"\b(?:(?:fight|battle|danger|threat|ambush) (?:is|has) (?:\w+ly )?(?:over|won|passed|ended"
    r"|gone)|(?:are|is|'re) (?:finally |all )?safe (?:now|at last))"
)
_ATTACK = re.compile(
    any_of(
        "attack, lunge, charge, leap, pounce, strike, snap, bite, slash, swipe, lash, fire, shoot, "
        "open fire, reload, aim, take aim, advance, circle, stalk, rise, rear, get up, get back, "
        "close in, keep coming, come again, come at, spring, loom, block, wait, watch, prepare"
    )
    + r"|(?:is|are|'s) (?:still )?(?:alive|standing|unharmed|unhurt|coming)"
)
_UNDONE = re.compile(r"\bfails? (?:to )?(\w+)([^.]*)")
_UNTRIED = re.compile(r"\bhas come to ([^.]*)")


def contradiction(sentence: Sentence, scene: Scene) -> bool:
    succeeded = scene.facts.succeeded
    return any(
        (succeeded is True and _tells_of_failure(clause, scene))
        or (succeeded is False and _tells_of_success(clause, scene))
        or (succeeded is None and _opens_by_itself(clause, scene))
        or _against_the_foes(clause, scene)
        for clause in sentence.clauses
    )


def _tells_of_failure(clause: Clause, scene: Scene) -> bool:
    # A foe that misses, or a light that fails, is no failure of the roller's.
    theirs = {clause.subject, clause.owner} & {*FOES} and not re.match(r"it\b", clause.text)
    if theirs or re.search(r"\b(?:lights?|lamps?|power|sun|daylight|alarm|engine)\b", clause.text):
        return False
    barred = stems(clause.text) & _BARRIERS and not clause.supposed and _HOLDING.search(clause.text)
    return bool(barred or clause.claims(_FAILURE))


def _tells_of_success(clause: Clause, scene: Scene) -> bool:
    undone = _UNDONE.findall(" ".join(scene.passage.brief).casefold())
    obstacles = _BARRIERS.union(*(stems(o) for _, o in undone))
    # In a fight a broken door is only scenery.
    breached = not scene.has_foes and stems(clause.text) & obstacles and clause.claims(_BREACH)
    if breached or clause.claims(_SUCCESS):
        return True
    deed = {stem(verb) for verb in words(clause.predicate)[:1]}
    return (
        clause.subject in (scene.facts.player, GROUP)
        and not (clause.supposed or clause.spoken)
        and any(stem(verb) in deed for verb, _ in undone)
        and not re.search(r"\b(?:at|against|again)\b", clause.predicate)
    )


def _opens_by_itself(clause: Clause, scene: Scene) -> bool:
    """What bars the way gives way before anyone has rolled."""
    untried = _UNTRIED.findall(" ".join(scene.passage.brief).casefold())
    return bool(stems(clause.text) & stems(" ".join(untried)) and clause.claims(_SUCCESS))


def _against_the_foes(clause: Clause, scene: Scene) -> bool:
    if scene.facts.foes_standing and clause.claims(_OVER):
        return True
    standing = [m for m in clause.mentions if m.who in FOES and not scene.may_be_down(m.who)]
    beating = clause.claims(_BEATING)
    if beating and not clause.spoken and clause.after(beating.end()) in standing:
        return True
    if clause.claims(_RUIN) and any(_VITALS.match(clause.text, m.end) for m in standing):
        return True
    if clause.subject not in FOES or clause.supposed:
        return False
    if _DEFEAT.match(clause.predicate):
        return not scene.may_be_down(clause.subject)
    vague = re.match(r"(?:it|they)\b", clause.text)
    return scene.is_down(clause.subject) and not vague and bool(_ATTACK.match(clause.predicate))
