"""The words by which a line can name what is written down."""

from pydantic import JsonValue

from narrator.core.fiction import Fiction
from narrator.english.nouns import short_forms


def ledger_lists(fiction: Fiction) -> dict[str, dict[str, JsonValue]]:
    """For a vocabulary, and so of public entries only."""
    public = [entry for entry in fiction if not entry.audience]
    lists = {
        name: short_forms(entry.name for entry in public if entry.kind == kind)
        for name, kind in (("person", "person"), ("item", "thing"), ("edge", "edge"))
    }
    lists["entry"] = short_forms(entry.name for entry in public if entry.kind != "fact")
    # "The promise" is the latest, and "Saito's promise" the latest that starts with his name.
    lists["thread"] = {
        words: entry.name
        for entry in public
        if entry.is_thread
        for words in (entry.sort, f"{entry.name.split()[0]}'s {entry.sort}")
    }
    return {name: dict(forms) for name, forms in lists.items()}
