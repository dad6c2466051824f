"""Against the real embedded server."""

import os
import queue
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from narrator.llm import embedded, pace, selection
from narrator.llm.connection import Connection
from narrator.llm.doctor import examine
from narrator.llm.factory import open_model
from narrator.llm.model import Answer, Function, ModelError, Round, ToolCall
from narrator.llm.process import Machine
from narrator.llm.settings import ModelSettings
from narrator.llm.size import read_header
from narrator.llm.sources import light_model, named, strong_model
from tests.llm.real_model import SMALL, opened

GO = Function("go", "Walk.", {"properties": {"to": {"enum": ["north", "south"]}}})
SHOOT = Function("shoot", "Fire.", {"properties": {"foe": {"enum": ["turret"]}}})


def asking(text, system="You tell stories."):
    return [{"role": "system", "content": system}, {"role": "user", "content": text}]


def pieces(model, messages=None, cancel=None, tokens=8):
    messages, cancel = messages or asking("Describe an alley."), cancel or threading.Event()
    return list(model.stream(messages, max_tokens=tokens, temperature=0, cancel=cancel))


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


@pytest.fixture
def small_file(small_model):
    """Ask for it before `hub`, which empties the cache."""
    return named(SMALL).kept()


def test_the_converted_model_streams_sense(small_model):
    answer = pieces(small_model, asking("What is the capital of France?"), tokens=12)
    assert len(answer) > 1
    assert "Paris" in "".join(answer)


def test_the_server_takes_the_schema_of_a_tool_loop(small_model):
    with opened(tools="json_schema") as model:
        answer = model.respond(asking("Go."), [GO, SHOOT], cancel=threading.Event(), max_tokens=30)
        assert model.way(threading.Event()) == "json_schema"
        assert model.usage.written
    assert all(call.name in ("go", "shoot") for call in answer.calls)


def test_the_chat_template_carries_native_tools(small_model):
    """The small model is too weak to answer in their form, so only the way there is checked."""
    with opened(tools="native") as model:
        cancel = threading.Event()
        turns = [*asking("Go."), Round(Answer("", (ToolCall("go", {"to": "north"}),)), ["Locked."])]
        model.respond(turns, [GO, SHOOT], cancel=cancel, max_tokens=8)
        assert model.way(cancel) == "native"
        assert model.usage.prompt > 200  # the tools were in the prompt


def jobs(count):
    return [f"You tell stories. {f'Matter {n} is the one here. ' * 8}" for n in range(count)]


def unread(model, system):
    """The tokens of a short request that were not cached."""
    before = model.usage
    pieces(model, asking("Go on.", system), tokens=1)
    used = model.usage - before
    return used.prompt - used.cached


def test_warmed_prompts_outlast_their_slots_a_launch_and_a_damaged_copy(
    small_file, tmp_path, monkeypatch
):
    monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path))
    monkeypatch.setattr(embedded, "MOST_SLOTS", 2)
    systems = jobs(3)

    def launch():
        with opened(name=str(small_file)) as model:
            for system in systems:
                model.warm(asking("", system)[:1], cancel=threading.Event())
            assert all(unread(model, system) < 20 for system in systems * 2)
        return {file: file.stat().st_ino for file in (tmp_path / "prompts").iterdir()}

    saved = launch()
    assert len(saved) == 3
    assert launch() == saved
    for file in saved:
        file.write_bytes(b"torn")
    del systems[1:]
    launch()


def test_the_start_of_a_jobs_tail_is_read_ahead_and_kept_off_the_disk(
    small_file, tmp_path, monkeypatch
):
    monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path))
    scene, cancel = "The alley is wet and dark. " * 8, threading.Event()
    with opened(name=str(small_file)) as model:
        model.warm(asking("")[:1], cancel=cancel)
        model.warm(asking(scene), cancel=cancel)
        pieces(model, asking(f"{scene}\nWho is there?"), tokens=1)
        assert model.usage.prompt - model.usage.cached < 20
    assert len(list((tmp_path / "prompts").iterdir())) == 1


def test_a_real_request_goes_ahead_of_warming(small_file, tmp_path, monkeypatch):
    monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path))
    with opened(name=str(small_file)) as model:
        prefix, cancel = asking("", "Onward. " * 600)[:1], threading.Event()
        warming = threading.Thread(target=lambda: model.warm(prefix, cancel=cancel))
        warming.start()
        time.sleep(0.3)
        assert pieces(model)
        assert warming.is_alive()
        cancel.set()
        warming.join()
    assert not list((tmp_path / "prompts").glob("*.bin"))


def test_a_files_size_is_read_from_the_file(small_file, tmp_path):
    assert round(read_header(small_file).parameters, -6) == 135e6
    (misnamed := tmp_path / "giant-70b.gguf").symlink_to(small_file)
    with opened(name=str(misnamed)) as model:
        assert not model.large


def test_a_cancelled_prompt_is_not_read_to_its_end(small_model):
    class AfterAFewGlances(threading.Event):
        glances = 0

        def is_set(self):
            self.glances += 1
            return self.glances > 15

    before = small_model.usage
    assert pieces(small_model, asking("Onward. " * 600, "Listen."), AfterAFewGlances()) == []
    assert (small_model.usage - before).prompt < 1200
    assert pieces(small_model)


def test_a_full_context_is_explained(small_model):
    with pytest.raises(ModelError, match="does not fit the context"):
        pieces(small_model, asking("word " * 4200))
    assert eventually(lambda: small_model.ready)


def test_a_dead_server_is_reported_and_started_again(small_model):
    notices = []
    with opened(notices) as model:
        answer = model.stream(
            asking("Tell a long story."), max_tokens=900, temperature=0, cancel=threading.Event()
        )
        next(answer)
        model.host.engine.stop()
        with pytest.raises(ModelError, match="embedded server broke off"):
            list(answer)
        assert eventually(lambda: model.ready and len(notices) == 3)
        assert pieces(model)
    assert "has stopped" in notices[1]


@pytest.mark.skipif(sys.platform == "win32", reason="process groups are POSIX")
def test_the_server_wants_its_key_outlives_ctrl_c_and_dies_with_its_parent(small_file):
    program = """if True:
        import signal, sys
        from narrator.llm.process import Engine, Order
        signal.signal(signal.SIGINT, lambda *details: print("interrupted", flush=True))
        engine = Engine()
        print(engine.serve(Order(sys.argv[1], threads=1)), flush=True)
        sys.stdin.read()
    """
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", program, small_file]
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as parent:
        url = parent.stdout.readline().strip()
        assert url.startswith("http://127.0.0.1:")
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.stdout.readline() == "interrupted\n"
        stranger = Connection(url, "")
        with pytest.raises(ModelError, match="wants an API key"):
            list(stranger.chat({"model": "any", "messages": []}, 60, threading.Event()))
        stranger.close()
        parent.kill()
        assert eventually(lambda: not listening(url))
        assert parent.stderr.read() == ""


def test_a_damaged_file_is_one_line(small_file, tmp_path):
    damaged = tmp_path / "half a model.gguf"
    with small_file.open("rb") as whole:
        damaged.write_bytes(whole.read(3_000_000))
    [finding] = examine(ModelSettings(name=str(damaged)))
    assert not finding.works
    assert finding.detail.startswith("half a model cannot be used:")


@pytest.mark.parametrize("strong_is", ["refused", "slow", "quick"])
def test_local_takes_the_best_model_that_it_can(small_file, hub, monkeypatch, strong_is):
    """The small model stands in for both of the larger ones."""
    monkeypatch.setattr(selection, "this_machine", lambda: Machine(16, 32 * 10**9, False))
    monkeypatch.setattr(pace, "LEAST_READ", 1e9 if strong_is == "slow" else 0)
    monkeypatch.setattr(pace, "LEAST_WRITTEN", 0)
    content, strong, light = small_file.read_bytes(), strong_model(), light_model()
    hub.files[f"{light.repository}/{light.file}"] = content
    if strong_is != "refused":
        hub.files[f"{strong.repository}/{strong.file}"] = content
    notices = []
    with opened(notices, name="local") as model:
        assert model.name == (strong if strong_is == "quick" else light).name
    assert notices[-1] == f"{model.name} is ready, and runs on this machine."
    assert any("cannot be used" in line for line in notices) == (strong_is != "quick")


def test_a_server_that_keeps_dying_falls_back(small_file, tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "RESTART_PAUSES", (0,))
    (other := tmp_path / "other.gguf").symlink_to(small_file)
    notices = queue.SimpleQueue()
    sources = [named(str(small_file)), named(str(other))]
    host = embedded.Embedded(sources, ModelSettings(threads=1), notices.put)
    with closing(host):
        while "other is ready" not in (notice := notices.get(timeout=120)):
            if "is ready" in notice:
                host.engine.stop()
        assert (host.name, host.delay) == ("other", "")


def test_a_cached_model_starts_in_the_background_with_no_hub(small_model, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        notices = queue.SimpleQueue()
        model = open_model(ModelSettings(name=SMALL), agree=pytest.fail, notify=notices.put)
        assert "is ready" in notices.get(timeout=120)
        model.close()
    assert not model.ready
