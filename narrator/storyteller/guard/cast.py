"""People and creatures who are not in the scene, and what nobody there may know."""

import re

from narrator.storyteller.guard.scene import FOE_WORDS, FOES, Scene
from narrator.storyteller.guard.sentence import Sentence
from narrator.storyteller.words import COMMON, any_of, stem, stems, word_set, words

_PEOPLE = stems(
    "man woman child boy girl kid baby stranger survivor soldier guard officer sniper gunman "
    "scientist doctor medic nurse technician engineer pilot captain sergeant commander civilian "
    "merchant priest bandit raider mercenary assassin policeman police cop squad patrol "
    "reinforcements newcomer bystander worker wizard knight mob"
)
_CREATURES = stems(
    "creature monster beast alien predator dragon demon zombie mutant robot drone spider wolf dog "
    "hound bear snake serpent scorpion goblin orc troll ogre vampire werewolf xenomorph swarm horde"
)
_ANOTHER = re.compile(r"\b(?:another|a second|a third|a new|more|a pack of|a swarm of|fresh) ")
_FIGURE = re.compile(
    r"\b(?:a|an|another) (?:\w+,? ){0,2}(?:figure|silhouette|person) (?:\w+ ){0,3}?"
    + any_of("step, emerge, appear, approach, walk, stand, rush, run, wave, beckon, call")
)
_LIKENESS = re.compile(
    r"\b(?:like|as|than|of|for|no|any|every) (?:an? |the |some )?(?:[\w-]+ ){0,2}$"
)
_HUMAN_DEED = any_of(
    "say, ask, reply, shout, yell, mutter, nod, grin, smile, laugh, shrug, frown, glance, "
    "kneel, crouch, reload, swear, curse, beckon, arrive"
)
_OPENING_NAME = re.compile(
    rf"^([A-Z][a-z]+)(?: {_HUMAN_DEED}|'s (?:voice|face|eyes|hands?)\b|, (?:the|a|an) \w+( \w+)?,"
    r"| (?:\w+s) (?:\w+ ){0,2}(?:his|her) (?:rifle|gun|pistol|head|weapon)\b| steps (?:out|from|in))"
)
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z][a-z]+\b|(?<=[,!?]\" )[A-Z][a-z]+(?= \w+s\b)")
_PRONOUNS = {"he": word_set("he him his himself"), "she": word_set("she her hers herself")}
_NO_ONE = word_set("god christ jesus lord hell earth everyone everybody sir boss chief")


def strangers(sentence: Sentence, scene: Scene) -> bool:
    return _new_name(sentence, scene) or _absent(sentence, scene) or _new_being(sentence, scene)


def _new_name(sentence: Sentence, scene: Scene) -> bool:
    names = _CAPITALISED.findall(sentence.text)
    if (opening := _OPENING_NAME.match(sentence.text)) and not opening[1].endswith(("ly", "s")):
        names.append(opening[1])
    # The first word of a quotation has its capital from grammar.
    return any(
        word not in COMMON | _NO_ONE and stem(word) not in scene.seen | scene.action
        for word in words(" ".join(names))
    )


def _absent(sentence: Sentence, scene: Scene) -> bool:
    for name in scene.facts.absent:
        if stems(name) <= scene.known or not stems(name) <= stems(sentence.text):
            continue
        # A name may be an everyday word too: "Brace" is a person, and "brace" is not.
        if name[:1].isupper() and not any(word.title() in sentence.text for word in words(name)):
            continue
        if stems(name) <= stems(sentence.narration) or not stems(name) <= scene.action:
            return True
    return False


def _new_being(sentence: Sentence, scene: Scene) -> bool:
    for clause in sentence.clauses:
        if clause.supposed:
            continue
        if clause.claims(_FIGURE) and not scene.has_foes:
            return True
        if (more := clause.claims(_ANOTHER)) and len(scene.facts.foes_standing) < 2:
            extra = clause.after(more.end())
            next_word = words(clause.text[more.end() :])[:1]
            if (extra and extra.who in FOES and not extra.owns) or FOE_WORDS & {*next_word}:
                return not scene.facts.foes_beaten or not scene.facts.foes_standing
        for noun in re.finditer(r"\b[a-z]+\b(?!'s|-)", clause.text):
            root = stem(noun[0])
            if root not in _PEOPLE | _CREATURES or root in scene.known or noun[0] in scene.roles:
                continue
            before = clause.text[: noun.start()]
            introduced = re.search(
                r"\b(?:an?|another|some|several|two|three) (?:[\w-]+ ){0,2}$", before
            )
            acts = re.fullmatch(r"(?:the )?(?:[\w-]+ )?", before) and not clause.spoken
            if root in scene.seen and not introduced:
                continue
            if (
                (introduced or acts)
                and _stated_being(clause.text, noun)
                and not _LIKENESS.search(before)
            ):
                return True
    return False


def _stated_being(text: str, noun: re.Match[str]) -> bool:
    """Not a verb such as "guarding", nor the first half of "guard rail"."""
    compound = re.match(
        r" (?:rail|post|booth|light|car|tower|tags?|web|silk)\b", text[noun.end() :]
    )
    return not compound and not noun[0].endswith(("ing", "ed"))


def secret(sentence: Sentence, scene: Scene) -> bool:
    meant = " ".join(mention.who for clause in sentence.clauses for mention in clause.mentions)
    used = {stem(word) for word in words(f"{sentence.text} {meant}")}
    return any(
        group and {stem(word) for word in words(" ".join(group))} <= used
        for group in scene.facts.secrets
    )


def wrong_pronoun(sentence: Sentence, scene: Scene) -> bool:
    """Only where one person alone can be meant."""
    pronouns = dict(scene.facts.pronouns)
    told = [clause for clause in sentence.clauses if not clause.spoken]
    meant = {mention.who for clause in told for mention in clause.mentions} & scene.people
    if len(meant) != 1 or (pronoun := pronouns.get(meant.pop())) is None:
        return False
    used = set(words(sentence.narration))
    return any(used & forms for other, forms in _PRONOUNS.items() if other != pronoun)
