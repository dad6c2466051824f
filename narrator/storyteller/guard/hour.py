"""The light of another time of day than the one that the game has given."""

from narrator.english.words import word_set, words
from narrator.storyteller.guard.scene import Scene
from narrator.storyteller.guard.sentence import Sentence

_MORNING = word_set("morning dawn sunrise daybreak")
_DAY = word_set("noon midday afternoon")
_EVENING = word_set("evening sunset dusk twilight")
_NIGHT = word_set("night midnight")
_HOURS = _MORNING | _DAY | _EVENING | _NIGHT
_SUN = word_set("sun sun's sunlight sunshine sunlit")
_MOON = word_set("moonlight moonlit starlight")
# Neighbouring hours run into one another, so only the far ones clash.
_CLASHES = (
    (_MORNING, _EVENING | _MOON),
    (_DAY, _MORNING | _MOON | {"dusk", "twilight"}),
    (_EVENING, _MORNING | {"noon", "midday"}),
    (_NIGHT, _MORNING | _DAY | _SUN | {"sunset"}),
)
_ANOTHER_TIME = word_set("this that since until till by before after from at last tomorrow no")


def wrong_hour(sentence: Sentence, scene: Scene) -> bool:
    """People may speak of any hour, and so may a question or a memory: "since dawn"."""
    given = _HOURS.intersection(words(" ".join(scene.passage.brief[:1])))
    clashing = {word for hour, others in _CLASHES if hour & given for word in others} - given
    told = words(sentence.narration)
    return not sentence.asks and any(
        word in clashing and before not in _ANOTHER_TIME
        for before, word in zip(["", *told], told, strict=False)
    )
