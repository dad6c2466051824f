"""pyttsx3, in a process of its own: it wants a main thread, and it prints to standard output.

Lines are JSON. The first one out holds the voices, or what went wrong. Then each line in is
`[text, path, voice, pace]`, and each line out is null or what went wrong.
"""

import json
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

_WORDS_A_MINUTE = 175
_PATIENCE = 20  # seconds
_ESPEAK_VARIANTS = {"he": ("m3", "m7", "m1", "m4"), "she": ("f3", "f2", "f4")}
_NOVELTIES = ("com.apple.speech.synthesis", "com.apple.eloquence")  # Bubbles, Grandpa and the like


def _narrator(engine: Any, wanted: str) -> str:
    if not wanted:
        return str(engine.getProperty("voice") or "")
    known = engine.getProperty("voices")
    named = [v for v in known if wanted.casefold() in f"{v.name} {v.id}".casefold()]
    if not named:
        english = [v.name for v in known if "en" in str(v.languages)] or [v.name for v in known]
        raise LookupError(f'no voice has "{wanted}" in its name. Try: {"; ".join(english[:12])}')
    return str(min(named, key=lambda v: len(v.name)).id)


def _others(engine: Any, narrator: str) -> dict[str, list[str]]:
    """English voices, by pronoun."""
    if engine.driver_name == "espeak":
        return {key: [f"{narrator}+{v}" for v in each] for key, each in _ESPEAK_VARIANTS.items()}
    try:
        known = engine.getProperty("voices")
    except ValueError:  # the Windows driver cannot list a voice that has two languages
        return {}
    voices: dict[str, list[str]] = {"he": [], "she": []}
    for voice in known:
        gender = str(voice.gender).lower()
        is_english = any(str(language).startswith("en") for language in voice.languages)
        if is_english and "male" in gender and not voice.id.startswith(_NOVELTIES):
            voices["she" if "female" in gender else "he"].append(str(voice.id))
    return voices


def _save(engine: Any, text: str, path: str, voice: str, pace: float) -> str | None:
    finished, errors = threading.Event(), []
    listening = (
        engine.connect("finished-utterance", lambda **_: finished.set()),
        engine.connect("error", lambda exception, **_: errors.append(str(exception))),
    )
    # After a run, pyttsx3 carries out commands at once, so the next loop would miss its end.
    engine.proxy.setBusy(True)
    if voice:
        engine.setProperty("voice", voice)
    engine.setProperty("rate", round(_WORDS_A_MINUTE * pace))
    engine.save_to_file(text, path)
    engine.runAndWait()
    # Windows has written the file by now and never says so; eSpeak may still be at work.
    if engine.driver_name != "sapi5":
        finished.wait(_PATIENCE)
    for token in listening:
        engine.disconnect(token)
    return None if Path(path).exists() else next(iter(errors), "it gave no sound")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C at the terminal only skips narration
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    try:
        import pyttsx3

        engine = pyttsx3.init()
        narrator = _narrator(engine, sys.argv[1])
        print(json.dumps([narrator, _others(engine, narrator)]), file=answers)
    except Exception as error:  # each system's driver fails in its own way
        print(json.dumps(str(error)), file=answers)
        return
    for line in sys.stdin:
        print(json.dumps(_save(engine, *json.loads(line))), file=answers)


if __name__ == "__main__":
    main()
