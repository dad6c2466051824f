"""Finds the mistakes in a user's prompts before a game starts, and not when a model first runs."""

from narrator.content.loading import Content, load_prompts


def check_own_prompts(content: Content) -> None:
    """Raises ContentMistakes."""
    if not content.own_prompts:
        return
    from narrator.llm.factory import tool_wording
    from narrator.storyteller import prompts as narration
    from narrator.storyteller.understanding import prompts as understanding

    prompts = load_prompts(content.game.id, content.own_prompts)
    for read in (narration.read_prompts, understanding.read_prompts, tool_wording):
        read(prompts)
