"""Text that is not narration: markup, chat, broken sentences and the language of rules."""

import re

from narrator.english.words import words
from narrator.storyteller.guard.scene import Scene
from narrator.storyteller.guard.sentence import Sentence

MAX_WORDS = 70

_MARKUP = re.compile(
    r"[<>{}\[\]|\\`#*=_~^@\ufffd\U0001f000-\U0001faff\u2600-\u27bf]|://|\w\(|\":|&\w+;"
    r"|^[-+•(]|^\w[.)] |^(?:[\w']+ ){0,2}[A-Z][\w']*: |^[\w']+(?: [\w']+)?: (?=[A-Z\"])"
)
_CHAT = re.compile(
    r"\b(?:as an ai|language model|the (?:user|players?|assistant|prompt|briefing)"
    r"|the reader (?:should|must|needs|will|can|may|knows)"
    r"|narrat(?:or|ion|ive|e|ing)|game ?master|storyteller|role-?play\w*|(?:the|this|our) game"
    r"|the scene (?:should|must|ends|needs)|(?:this|next) (?:scene|turn"
    r"|story|scenario|passage)|the (?:story|scenario)|system prompt"
    r"|(?:my|these|previous) instructions|(?:tool|function) calls?|json|sentences?\b(?! of)"
    r"|i (?:cannot|can't|am unable to|won't) (?:assist|comply|continue|write|generate|provide)"
    r"|let me know if|would you like|feel free|to be continued|game over|your (?:turn|character))\b"
)
_ASIDE = re.compile(
    r"^(?:sure|okay|ok|certainly|alright|of course|hmm+|wait|sorry|understood|got it|great)[,.!]"
    r"|^(?:here(?:'s| is| are) (?:a|an|the|my|your)|let's"
    r"|(?:first, |now,? )?(?:describe|write)\b|the end\W*$)"
    r"|\b(?:i|me|my|we|our)\b(?!-)"
)
_RULES = re.compile(
    r"\b(?:dice|d\d+|(?:a|one|the|pool|extra) die|hit ?points?|hp|xp|difficulty (?:of|is|level)"
    r"|health(?! (?:clinic|centre|center|poster|warning))|(?:points?|takes?|deals?) (?:of )?damage"
    r"|(?:the|your|his|her|that|this|good|bad|failed|successful|another) roll(?! of| cage| bar|-)"
    r"|roll(?:s|ed)? (?:for|again|well|badly|high|low|an? \w+\W*$)|re-?roll\w*|initiative"
    r"|critical (?:hit|success|failure|miss)|saving throw|(?:skill|ability) check|level(?:s|ed)? up"
    r"|(?:gains?|gets?|takes?) the \w+ condition"
    r"|experience points|modifier|(?:your|his|her) pool)\b"
)
_NUMBER = (
    r"(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|sixty|dozens?|hundreds?)"
)
_SCORE = re.compile(
    rf"\b(?:{_NUMBER}|one|zero) (?:more )?(?:hits?|misses"
    rf"|success(?:es)?|damage|wounds?|points?|percent)\b"
    rf"|\b(?:down to|drops? to|rolls?|rolled|difficulty"
    rf"|scores?|needed) (?:an? )?(?:{_NUMBER}|zero)\b"
)
_COUNT = re.compile(rf"\b(?P<number>{_NUMBER})(?: of)?(?P<things>(?: [\w-]+){{1,2}})")
# Counting these would set terms that the game does not keep.
_KEPT = re.compile(
    r"\b(?:more|left|remain\w*|them|us|rounds?|bullets?|shots?|shells?|grenades?|magazines?"
    r"|charges?|credits?|minutes?|hours?|\w*men|people|guards?|soldiers?|figures|shapes)\b"
)


def markup(sentence: Sentence, scene: Scene) -> bool:
    return bool(_MARKUP.search(sentence.text))


def chat(sentence: Sentence, scene: Scene) -> bool:
    """The model talking as itself, or as "I"."""
    narration = sentence.narration.casefold()
    return bool(_CHAT.search(sentence.text.casefold()) or _ASIDE.search(narration))


def unfinished(sentence: Sentence, scene: Scene) -> bool:
    text = sentence.text
    return (
        not re.search(r"[^\W\d_].*[.!?…][\"']?$|—\"$", text)
        or text.lstrip("\"'")[0].islower()
        or not (text[0].isalnum() or text[0] in "\"'")
        or text.count('"') % 2 == 1
        or not (1 if sentence.speech else 2) <= len(words(text)) <= MAX_WORDS
        or bool(re.search(r"\b(?:the|an?|and|but|of|their)[.…]+$|\w{30}|(\S)\1{5}", text))
    )


def numbers(sentence: Sentence, scene: Scene) -> bool:
    text = sentence.text.casefold()
    told = words(scene.told)
    if _RULES.search(text) or _SCORE.search(text):
        return True
    if any(re.search(r"\d", word) and word not in told for word in words(text)):
        return True
    return any(
        count["number"] not in told
        and (_KEPT.search(count["things"]) or scene.mention.search(count["things"]))
        for count in _COUNT.finditer(text)
    )
