"""People and creatures who are not in the scene, and what nobody there may know."""

import re

from narrator.english.words import COMMON, any_of, stem, stems, straight, word_set, words
from narrator.storyteller.guard.scene import FOE_WORDS, FOES, Scene
from narrator.storyteller.guard.sentence import Clause, Sentence

_BEINGS = stems(
    "man woman child boy girl kid baby stranger survivor soldier guard officer sniper gunman "
    "scientist doctor medic nurse technician pilot captain sergeant commander civilian marine "
    "merchant priest bandit raider mercenary assassin policeman police cop squad patrol "
    "reinforcements newcomer bystander worker wizard knight mob militiaman colonist "
    "creature monster beast alien predator dragon demon zombie mutant robot drone spider wolf dog "
    "hound snake serpent scorpion goblin orc troll ogre vampire werewolf xenomorph swarm horde"
)
_CREATURE_PARTS = stems("tentacle talon fang mandible")
# Their stems are those of "office", "medical" and the like.
_BEING = re.compile(
    r"\b(?![a-z]*(?:ing|ed|al|ic|ice|ices|ine|ion)\b(?<!medic)(?<!police)(?<!marine)(?<!scorpion))"
    r"(?<!trigger )"
    r"[a-z]+\b(?!'s|-| (?:rail|post|booth|light|car|tower|tag|web|silk|of|the|his|her|its)s?\b)"
)
_ELSEWHERE = re.compile(
    r"\b(?:far off|far away|distan\w+|somewhere|poster"
    r"|picture|photo\w*|mural|drawing|statue|sign)s?\b"
)
_ANOTHER = re.compile(r"\b(?:another|a second|a third|a new|more|a pack of|a swarm of|fresh) ")
_UNNAMED = re.compile(
    r"\b(?:(?:an?|another) (?:\w+ ){0,2}(?:figure|silhouette|person|shape)|something|someone) "
    r"(?:\w+ ){0,4}?(?:"
    + any_of("step out, emerge, approach, rush, beckon, lunge, attack, pounce, grab, drop onto")
    + ")"
)
_LIKENESS = re.compile(r"\b(?:than|for|no|any|every) (?:an? |the |some )?(?:[\w-]+ ){0,2}$")
_HUMAN_DEED = any_of(
    "say, ask, reply, shout, yell, mutter, nod, grin, smile, laugh, shrug, frown, glance, kneel, "
    "crouch, reload, swear, curse, beckon, arrive, wave, call, step, point, look, grab, raise, "
    "walk, emerge, appear, join, aim, watch, lean, stand, whisper, scream, hand, check"
)
_OPENING_NAME = re.compile(
    rf"([A-Z][a-z]+)(?<!s)(?<!ly)(?<!ing)(?: (?=\w+(?:s|ed)\b|said){_HUMAN_DEED}"
    r"| \w+s you (?:an?|the|his|her)\b"
    r"|'s (?:voice|face|eyes|hands?)\b| \w+s (?:\w+ ){0,2}(?:his|her) (?:rifle|gun|pistol|head)\b)"
)
# What can open a sentence with no article and be nobody's name.
_STUFF = word_set(
    "steam smoke snow ice frost wind water meltwater rain sleet mist fog dust ash light sunlight "
    "daylight darkness night dawn dusk silence static fire flame heat cold air glass metal steel "
    "rust oil blood sweat laundry paper gunfire thunder music fear death time grit gravel sand "
    "grass cloth wire neon gas sound noise"
)
_FACE = re.compile(r"\b([a-z]+)'s (?:eyes|face|gaze|lips|voice|fingers|breath)\b")
_NO_FACE = stems("clock watch cliff building moon sun wind radio")
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z][a-z]+\b|(?<=[,!?]\" )[A-Z][a-z]+(?= \w+s\b)")
_NO_ONE = word_set(
    "god christ jesus lord hell earth everyone everybody somebody two three sir boss chief"
)
_PRONOUNS = {"he": word_set("he him his himself"), "she": word_set("she her hers herself")}


def strangers(sentence: Sentence, scene: Scene) -> bool:
    remote = _ELSEWHERE.search(sentence.text.casefold())
    return (
        _new_name(sentence, scene)
        or _absent(sentence, scene)
        or _new_face(sentence, scene)
        or any(_one_more(clause, scene) for clause in sentence.clauses)
        or (not remote and any(_new_being(clause, scene) for clause in sentence.clauses))
    )


def _new_name(sentence: Sentence, scene: Scene) -> bool:
    names = _CAPITALISED.findall(sentence.text)
    if opening := _OPENING_NAME.match(sentence.text):
        names.append(opening[1])
    return any(
        word not in COMMON | _NO_ONE | _STUFF and stem(word) not in scene.seen | scene.action
        for word in words(" ".join(names))
    )


def _new_face(sentence: Sentence, scene: Scene) -> bool:
    """Whatever has lips or a gaze is somebody, by any name."""
    owners = _FACE.findall(straight(sentence.narration))
    known = scene.known | scene.seen | _NO_FACE
    return any(stem(o) not in known and not (scene.has_foes and o in FOE_WORDS) for o in owners)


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


def _one_more(clause: Clause, scene: Scene) -> bool:
    if clause.claims(_UNNAMED) and not scene.facts.foes_standing:
        return True
    more = clause.claims(_ANOTHER)
    if not more or _ANOTHER.search(scene.told.casefold()):
        return False
    extra = clause.after(more.end())
    next_word = set(words(clause.text[more.end() :])[:1])
    arrives = (extra and extra.who in FOES and not extra.owns) or FOE_WORDS & next_word
    return bool(arrives) and not (scene.facts.foes_beaten and scene.facts.foes_standing)


def _new_being(clause: Clause, scene: Scene) -> bool:
    beings = _BEINGS if scene.has_foes else _BEINGS | _CREATURE_PARTS
    for noun in _BEING.finditer(clause.text):
        root, before = stem(noun[0]), clause.text[: noun.start()]
        if root not in beings or root in scene.known or noun[0] in scene.roles:
            continue
        introduced = re.search(r"\b(?:an?|another|several) (?:[\w-]+ ){0,2}$", before)
        # People talk of those who are not here, and a word that was in the story may come back.
        excused = clause.spoken or (root in scene.seen and not introduced)
        excused = excused or (scene.has_foes and before.endswith("the "))  # a foe, by another word
        if clause.states(noun.start()) and not excused and not _LIKENESS.search(before):
            return True
    return False


def secret(sentence: Sentence, scene: Scene) -> bool:
    meant = " ".join(mention.who for clause in sentence.clauses for mention in clause.mentions)
    used = {stem(word) for word in words(f"{sentence.text} {meant}")}

    def is_used(root: str) -> bool:
        return root in used or (len(root) > 4 and any(word.startswith(root) for word in used))

    groups = ([stem(word) for word in words(" ".join(group))] for group in scene.facts.secrets)
    return any(group and all(map(is_used, group)) for group in groups)


def wrong_pronoun(sentence: Sentence, scene: Scene) -> bool:
    """Only where one person alone can be meant."""
    told = [clause for clause in sentence.clauses if not clause.spoken]
    meant = {mention.who for clause in told for mention in clause.mentions} & scene.people
    used = set(words(sentence.narration))
    if meant == {scene.facts.player} and used & {"you", "your"}:
        return False  # whoever is spoken to is neither "he" nor "she"
    pronoun = dict(scene.facts.pronouns).get(meant.pop()) if len(meant) == 1 else None
    if pronoun is None or not stems(" ".join(scene.people)) & stems(sentence.narration):
        return False
    # "Saito hits him" is about two people.
    return any(used & (forms - {"him"}) for other, forms in _PRONOUNS.items() if other != pronoun)
