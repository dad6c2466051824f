"""Who acts, and who may know. A character's seat is that character's id."""

Seat = str
Audience = tuple[Seat, ...]

NARRATOR: Seat = "narrator"
TABLE: Seat = "table"  # an onlooker: sees what is public and does nothing
EVERYONE: Audience = ()


def may_know(seat: Seat, audience: Audience) -> bool:
    return not audience or seat in audience
