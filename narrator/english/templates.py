"""Texts with {gaps}. What is filled in is never read as a template."""

import re
from collections.abc import Mapping

from pydantic import AfterValidator

from narrator.core.mistakes import nearest
from narrator.core.phrasing import capital

_GAP = re.compile(r"\{([^{}]*)\}")
_SENTENCE_START = re.compile(r"(?:^|[.!?]”? |“)$")


def gaps(template: str) -> list[str]:
    return _GAP.findall(template)


def filled(template: str, values: Mapping[str, str], capitals: bool = False) -> str:
    """A gap with no value stays. With `capitals`, a value that starts a sentence gets one."""

    def value(gap: re.Match[str]) -> str:
        text = values.get(gap[1], gap[0])
        return (
            capital(text) if capitals and _SENTENCE_START.search(template[: gap.start()]) else text
        )

    return _GAP.sub(value, template)


def knowing(*names: str) -> AfterValidator:
    """Validates that a text has only these gaps."""

    def check(text: str) -> str:
        for name in gaps(text):
            if name not in names:
                mend = nearest(name, names) if names else "Remove it."
                raise ValueError(f"{{{name}}} is no placeholder here. {mend.removesuffix('.')}")
        return text

    return AfterValidator(check)
