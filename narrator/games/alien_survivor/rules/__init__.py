"""The rules by topic: a command comes in, and events or a refusal come out."""
