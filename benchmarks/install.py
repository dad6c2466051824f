"""Installs the last commit in each way a user might, outside the checkout, and tries it."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

CHECKOUT = Path(__file__).parent.parent
GAMES = ("alien-survivor", "recurring-villain")
WAYS = ("wheel", "wheel+extras", "git", "git+extras", "editable", "uv-run")
EXTRAS = "[speech,piper]"
SHIPPED = {"narrator": "narrator", "rules": "narrator/_data/rules"}
SHIPPED["prompts"] = "narrator/_data/prompts"
UV = [shutil.which("uv")] if shutil.which("uv") else [sys.executable, "-m", "uv"]


def run(command, folder, typed="", **variables):
    own = ("NARRATOR_", "OPENAI_", "PYTHONPATH", "VIRTUAL_ENV")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    done = subprocess.run(
        [str(word) for word in command],
        cwd=folder,
        env=environment | variables,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(done.args)} exited {done.returncode}: {done.stderr[-600:]}")
    return done


def left_out(clone, wheel):
    """The files that are committed but not in the wheel."""
    with ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    listed = run(["git", "ls-files", *SHIPPED], clone).stdout.splitlines()
    parts = (path.partition("/") for path in listed)
    return [f"{top}/{rest}" for top, _, rest in parts if f"{SHIPPED[top]}/{rest}" not in packed]


def install(way, clone, wheel, folder):
    """The command that starts the installed program."""
    if way == "uv-run":
        return [*UV, "run", "--project", clone, "narrator"]
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = scripts / ("python.exe" if os.name == "nt" else "python")
    run([*UV, "venv", "--python", sys.executable, "venv"], folder)
    # Compiling every dependency ahead of use would take most of the time.
    pip = [*UV, "pip", "install", "--no-compile-bytecode", "--python", python]
    if way == "editable":
        run([*pip, "pip"], folder)
        run([python, "-m", "pip", "install", "--no-compile", "-e", "."], clone)
    else:
        source = wheel.as_uri() if way.startswith("wheel") else f"git+{clone.as_uri()}"
        run([*pip, f"narrator{EXTRAS if way.endswith('extras') else ''} @ {source}"], folder)
    return [scripts / "narrator"]


def trials(command, folder, extras):
    """Each thing tried, and whether it worked."""
    places = {"NARRATOR_HOME": str(folder / "home"), "NARRATOR_CACHE": str(folder / "cache")}

    def narrator(*arguments, typed=""):
        done = run([*command, *arguments, "--json"], folder, typed, **places)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    for game in GAMES:
        flags = ("--game", game, "--model", "offline", "--seed", "1", "--length", "short")
        turns, _ = narrator(*flags, typed="I run for the door\n" + "1\n" * 600)
        yield f"plays {game}", turns[-1]["state"]["over"]
    (card,), _ = narrator("improv")
    yield "deals a card", bool(card["text"] and card["question"])
    (roll,), _ = narrator("roll", "Costich, marine, shooting, two from the pool, against a four")
    yield "rolls", len(roll["faces"]) == 5
    if extras:
        findings, _ = narrator("doctor", "--model", "offline")
        yield "finds the extras", not any("extra" in finding["detail"] for finding in findings)
    else:
        (roll,), notices = narrator("roll", "--listen", typed="3d6\n")
        yield "names the speech extra", "speech extra" in notices and len(roll["faces"]) == 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=WAYS, default=WAYS)
    ways = parser.parse_args().only
    with TemporaryDirectory(prefix="narrator install ") as temporary:
        top = Path(temporary)
        clone = top / "clone"
        run(["git", "clone", "--quiet", CHECKOUT, clone], top)
        run([*UV, "build", "--out-dir", top / "built"], clone)  # the wheel comes from the sdist
        wheel = next((top / "built").glob("*.whl"))
        failed = left_out(clone, wheel)
        print(f"Left out of the wheel: {', '.join(failed) or 'nothing'}.", flush=True)
        for way in ways:
            (folder := top / way).mkdir()
            try:
                command = install(way, clone, wheel, folder)
                results = dict(trials(command, folder, way.endswith("extras")))
            except RuntimeError as error:
                results = {str(error): False}
            failed += [trial for trial, worked in results.items() if not worked]
            told = (trial if worked else f"FAILED: {trial}" for trial, worked in results.items())
            print(f"{way}: {'; '.join(told)}.", flush=True)
            shutil.rmtree(folder)
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
