"""Whether a text stays within the players' limits."""

from narrator.storyteller.settings import StorySettings


def allows(text: str, limits: StorySettings) -> bool:
    return not any(topic.casefold() in text.casefold() for topic in limits.avoid if topic)
