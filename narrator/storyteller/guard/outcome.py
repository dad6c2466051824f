"""Claims against the roll, and against which foes still stand."""

import re

from narrator.storyteller.guard.scene import FOES, GROUP, Scene
from narrator.storyteller.guard.sentence import Clause, Sentence
from narrator.storyteller.words import any_of, stem, words

_BARRIER = r"(?:door|gate|hatch|lock|bolt|chain|shutter|grille|barrier|barricade|fence)s?\b"
_GIVING = any_of(
    "open, give, part, lift, rise, break, snap, shatter, buckle, collapse, topple, fall, release, "
    "disengage, retract, roll aside, roll back, roll up, slide aside, slide back, swing, burst"
)
_SUCCESS = re.compile(
    any_of(
        "succeed, manage to, pull it off, make it, do the trick, pay off, give way, get through, "
        "get past, get across, get clear, break through, break free, slip past, slip free, "
        "unlock, yield, relent, prevail, triumph, find its mark, find the mark, hit home, "
        "strike home, strike true, land true, land clean, land cleanly, land safely, turn green, "
        "flash green, blink green, back down, stand down, stand aside, step aside, power down, "
        "lower their, come free, come loose, spring free"
    )
    + r"|\b(?:success\w*|victor\w+|triumphant\w*|flawless\w*|effortless\w*|with ease|did it"
    r"|(?:nice|good|great|fine) (?:work|job|shot|one|going|hit|thinking)|(?:well|nicely) done"
    r"|(?:it|that|plan|trick|bluff|gamble|ruse|code) work(?:s|ed)|access granted|direct hit"
    r"|(?:way|path|road|route|street|coast) (?:\w+ )?(?:is|lies|stands) (?:now )?(?:clear|open)"
    r"|(?:we're|you're|we are|you are|crew is) (?:through|in|clear|across|safe)\W*$)\b"
    rf"|\b{_BARRIER} (?:\w+ly |at last )?{_GIVING}|\bopen(?:ed)? {_BARRIER}"
    r"|^(?:the crew|everyone|you|they|we) (?:all )?\w+ (?:through|past|across|inside)\b"
    r"|\b(?:swings?|slides?|clicks?|pops?|bursts?|flies|springs?|creaks?|grinds?) (?:open|wide open)\b"
)
_FAILURE = re.compile(
    any_of(
        "fail, botch, fumble, backfire, misfire, fall short, come up short, go wide, go wrong, "
        "fly wide, bounce off, glance off, hold fast, hold firm, refuse to yield, refuse to budge, "
        "refuse to open, refuse to move, refuse to give, come to nothing, do nothing, blow it"
    )
    + r"|\b(?:failure|unsuccessful\w*|in vain|to no avail|no (?:use|good|effect|luck)|futile"
    r"|fruitless\w*|harmlessly|uselessly|access denied|nothing happens|(?:nice|good) try"
    r"|(?:still|stays?|remains?) (?:\w+ly )?(?:locked|blocked|stuck|sealed|shut|closed|jammed)"
    r"|miss(?:es|ed)?\b(?! (?:you|him|her|my|home|a|the)\b)"
    r"|los(?:e|es|t) (?:your|his|her|their) (?:grip|footing|hold)|unimpressed|unconvinced)\b"
    r"|(?:\bnot|n't|\bcannot) (?:\w+ )?(?:budge|work(?:ing)?|open|enough|succeed|manage|give|yield"
    r"|make it|get through)\b"
)
_DEFEAT = re.compile(
    r"(?:(?:is|are|was|were|has|have|lies?|'s|'re) )?(?:(?:been|now|finally|all) )?(?:"
    + any_of(
        "collapse, crumple, topple, slump, keel over, go down, go still, go limp, fall silent, "
        "fall still, flee, retreat, surrender, give up, run off, run away, slink away, slink off, "
        "turn tail, scatter, explode, dissolve, stop moving, fall dead, drop dead, fall apart, "
        "shut down, fall to the, drop to the, crash to the"
    )
    + r"|(?:falls?|fell|drops?|down|gone|still|motionless|done)\W*$"
    r"|(?:defeated|beaten|destroyed|finished|vanquished|routed|disabled|no more)\b)"
)
_OVER = re.compile(
    r"\b(?:(?:fight|battle|danger|threat|ambush) (?:is|has) (?:\w+ly )?(?:over|won|passed|ended|gone)"
    r"|(?:are|is|'re) (?:finally |all )?safe (?:now|at last))"
)
_ATTACK = re.compile(
    any_of(
        "attack, lunge, charge, leap, pounce, strike, snap, bite, slash, swipe, lash, fire, shoot, "
        "open fire, reload, aim, take aim, advance, circle, stalk, rise, rear, get up, get back, "
        "close in, keep coming, come again, come at, spring, loom, block, wait, watch, prepare"
    )
    + r"|(?:is|are|'s) (?:still )?(?:alive|standing|unharmed|unhurt|coming)"
)
_UNDONE = re.compile(r"\b(?:fails?|failed|cannot|can't|does not|doesn't)(?: to)? (\w+)")


def contradiction(sentence: Sentence, scene: Scene) -> bool:
    return any(
        _against_the_roll(clause, scene) or _against_the_foes(clause, scene)
        for clause in sentence.clauses
    )


def _against_the_roll(clause: Clause, scene: Scene) -> bool:
    if scene.facts.succeeded is None:
        return False
    if scene.facts.succeeded:
        # A foe that misses, or a light that fails, is no failure of the roller's.
        found = clause.claims(_FAILURE)
        theirs = clause.subject in FOES or clause.owner in FOES
        if found and re.search(r"\b(?:lights?|lamps?|power|sun|daylight)\b", clause.text):
            return False
        return bool(found) and not (theirs and not re.match(r"it\b", clause.text))
    if clause.claims(_SUCCESS):
        return True
    undone = {stem(verb) for verb in _UNDONE.findall(scene.told.casefold())}
    done = words(clause.predicate)[:1]
    return (
        clause.subject in (scene.facts.player, GROUP)
        and not clause.supposed
        and not clause.spoken
        and any(stem(verb) in undone for verb in done)
        and not re.search(r"\b(?:at|against|again)\b", clause.predicate)
    )


def _against_the_foes(clause: Clause, scene: Scene) -> bool:
    if scene.facts.foes_standing and clause.claims(_OVER):
        return True
    if clause.subject not in FOES or clause.supposed:
        return False
    if _DEFEAT.match(clause.predicate):
        return not scene.may_be_down(clause.subject)
    vague = re.match(r"(?:it|they)\b", clause.text)
    return scene.is_down(clause.subject) and not vague and bool(_ATTACK.match(clause.predicate))
