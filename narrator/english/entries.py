"""The words by which a line can name what is written down."""

from pydantic import JsonValue

from narrator.core.fiction import Fiction
from narrator.english.nouns import short_forms


def entry_lists(fiction: Fiction) -> dict[str, dict[str, JsonValue]]:
    """For a vocabulary, and so of public entries only."""
    public = [entry for entry in fiction if not entry.audience and entry.kind != "fact"]
    lists = {
        kind: short_forms(entry.name for entry in public if entry.kind == kind)
        for kind in ("person", "thing", "edge")
    }
    lists["entry"] = short_forms(entry.name for entry in public)
    return {kind: dict(forms) for kind, forms in lists.items()}
