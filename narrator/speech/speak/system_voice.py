"""pyttsx3, in a process of its own: it wants a main thread, and it prints to standard output.

Each line in is `[text, path]` and each line out is null, or what went wrong, as JSON.
"""

import json
import os
import signal
import sys
import threading
from typing import Any

_WORDS_A_MINUTE = 175


def _engine(voice: str, pace: float) -> Any:
    import pyttsx3

    engine = pyttsx3.init()
    engine.setProperty("rate", round(_WORDS_A_MINUTE * pace))
    if voice:
        known = engine.getProperty("voices")
        named = [v for v in known if voice.casefold() in f"{v.name} {v.id}".casefold()]
        if not named:
            english = [v.name for v in known if "en" in str(v.languages)] or [v.name for v in known]
            raise LookupError(f'no voice has "{voice}" in its name. Try: {"; ".join(english[:12])}')
        engine.setProperty("voice", min(named, key=lambda v: len(v.name)).id)
    return engine


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C at the terminal only skips narration
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    try:
        engine = _engine(sys.argv[1], float(sys.argv[2]))
    except Exception as error:  # each system's driver fails in its own way
        print(json.dumps(str(error)), file=answers)
        return
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    print("null", file=answers)
    for line in sys.stdin:
        finished.clear()
        engine.save_to_file(*json.loads(line))
        engine.runAndWait()  # which can return before the file is written
        print(json.dumps(None if finished.wait(20) else "it gave no sound"), file=answers)


if __name__ == "__main__":
    main()
