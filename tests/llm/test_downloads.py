import errno
import json
import os
import random
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import gguf
import pytest

from narrator.core.data import UserError
from narrator.llm import pace, selection
from narrator.llm.doctor import examine
from narrator.llm.downloads import fetch
from narrator.llm.factory import open_model
from narrator.llm.hub import Interrupted
from narrator.llm.model import ModelError
from narrator.llm.process import Machine
from narrator.llm.settings import ModelSettings
from narrator.llm.sources import CONVERTED, former_model, light_model, named, strong_model

CONTENT = b"GGUF" + random.Random(1).randbytes(299_996)
REPOSITORY = "someone/tiny"


@pytest.fixture
def source(hub):
    hub.files[f"{REPOSITORY}/tiny-Q4_K_M.gguf"] = CONTENT
    return named(REPOSITORY)


def quietly(status):
    pass


def ones_and_a_half(name):
    header = json.dumps({name: {"dtype": "BF16", "shape": [32], "data_offsets": [0, 64]}})
    return (128).to_bytes(8, "little") + header.encode().ljust(128) + b"\xc0\x3f" * 32


def publish_weights(hub, model_type="llama", first_step="Digits"):
    sizes = "num_hidden_layers num_attention_heads num_key_value_heads bos_token_id eos_token_id"
    config = dict.fromkeys(sizes.split(), 1) | {"model_type": model_type, "rms_norm_eps": 1e-5}
    config |= dict.fromkeys(("hidden_size", "intermediate_size", "max_position_embeddings"), 32)
    tokenizer = {
        "pre_tokenizer": {"pretokenizers": [{"type": first_step}, {"type": "ByteLevel"}]},
        "added_tokens": [],
        "model": {"vocab": {"a": 0, "aa": 1}, "merges": ["a a"]},
    }
    hub.files |= {
        f"{REPOSITORY}/config.json": json.dumps(config | {"rope_theta": 1e4}).encode(),
        f"{REPOSITORY}/tokenizer.json": json.dumps(tokenizer).encode(),
        f"{REPOSITORY}/model.safetensors": ones_and_a_half("model.norm.weight"),
    }
    return named(REPOSITORY)


def test_a_repositorys_best_file_is_fetched_with_progress_and_once(hub, source):
    for other in ("f16", "Q8_0", "Q4_K_M-00001-of-00002"):
        hub.files[f"{REPOSITORY}/t-{other}.gguf"] = b"other"
    lines = []
    assert fetch(source, lines.append).read_bytes() == CONTENT
    assert lines[-1].startswith("Downloading tiny: ")
    hub.requests.clear()
    assert fetch(source, quietly) == source.kept()
    assert hub.requests == []


def test_a_connection_that_keeps_dropping_is_picked_up_again(hub, source):
    hub.most_at_once = 50_000
    assert fetch(source, quietly).read_bytes() == CONTENT
    assert hub.transfers() == list(range(0, 300_000, 50_000))


@pytest.mark.parametrize("honours_range", [True, False])
def test_half_a_download_is_not_a_model_and_resumes(hub, source, honours_range):
    hub.allowance = 100_000
    with pytest.raises(Interrupted):
        fetch(source, quietly)
    assert source.kept() is None
    hub.allowance, hub.honours_range = None, honours_range
    assert fetch(source, quietly).read_bytes() == CONTENT
    assert hub.transfers()[-1] == 100_000


def test_halves_of_two_versions_are_not_joined(hub, source):
    hub.allowance = 100_000
    with pytest.raises(Interrupted):
        fetch(source, quietly)
    hub.allowance, hub.files[f"{REPOSITORY}/tiny-Q4_K_M.gguf"] = None, CONTENT[::-1]
    assert fetch(source, quietly).read_bytes() == CONTENT[::-1]


def test_a_damaged_download_is_thrown_away(hub, source):
    hub.damages = True
    with pytest.raises(Interrupted, match="damaged"):
        fetch(source, quietly)
    hub.damages = False
    assert fetch(source, quietly).read_bytes() == CONTENT


def test_a_second_program_waits_and_takes_over_when_the_first_is_killed(hub, source):
    hub.release.clear()
    program = (
        "from narrator.llm import downloads, sources;"
        f"downloads.fetch(sources.named({REPOSITORY!r}), lambda line: print(line, flush=True))"
    )
    waiting = threading.Event()
    with (
        subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as first,
        ThreadPoolExecutor() as pool,
    ):
        try:
            assert first.stdout.readline().startswith(b"Downloading")
            second = pool.submit(fetch, source, lambda line: "Waiting" in line and waiting.set())
            assert waiting.wait(30)
        finally:
            first.kill()
            hub.release.set()
        assert second.result().read_bytes() == CONTENT
    assert len(hub.transfers()) == 2
    assert hub.transfers()[1] > 0


def test_too_little_room_is_reported_before_the_download(hub, source, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(ModelError, match=r"needs 1 MB in .*NARRATOR_CACHE"):
        fetch(source, quietly)
    assert hub.transfers() == []


def test_a_disk_that_fills_during_conversion_leaves_no_model_and_loses_no_download(hub):
    def full(status):
        if status.startswith("Converting"):
            raise OSError(errno.ENOSPC, "No space left on device")

    source = publish_weights(hub)
    with pytest.raises(ModelError, match="No space left"):
        fetch(source, full)
    assert source.kept() is None
    [norm] = gguf.GGUFReader(fetch(source, quietly)).tensors
    assert list(norm.data) == [1.5] * 32
    assert len(hub.transfers()) == 3
    assert not source.workshop.exists()


def test_smollm3_is_joined_from_its_shards_and_keeps_its_own_chat_template(hub):
    source = publish_weights(hub, "smollm3", "Split")
    hub.files |= {
        f"{REPOSITORY}/model-00001-of-00002.safetensors": hub.files.pop(
            f"{REPOSITORY}/model.safetensors"
        ),
        f"{REPOSITORY}/model-00002-of-00002.safetensors": ones_and_a_half(
            "model.layers.0.input_layernorm.weight"
        ),
        f"{REPOSITORY}/chat_template.jinja": b"{{ messages }}",
    }
    path = fetch(source, quietly)
    model = gguf.GGUFReader(path)
    assert [part.name for part in model.tensors] == ["output_norm.weight", "blk.0.attn_norm.weight"]
    assert model.fields["general.architecture"].contents() == "smollm3"
    assert model.fields["tokenizer.chat_template"].contents() == "{{ messages }}"
    assert path == source.kept() and path.name != CONVERTED


def test_weights_that_cannot_be_converted_are_not_downloaded(hub):
    with pytest.raises(ModelError, match="only SmolLM2"):
        fetch(publish_weights(hub, "qwen3"), quietly)
    assert len(hub.transfers()) == 2


@pytest.mark.parametrize(
    ("machine", "offers_strong"),
    [
        (Machine(2, 16 * 10**9, False), False),
        (Machine(8, 4 * 10**9, False), False),
        (Machine(8, 16 * 10**9, False), True),
        (Machine(4, 8 * 10**9, True), True),
    ],
)
def test_the_hub_hears_nothing_until_the_user_agrees(hub, monkeypatch, machine, offers_strong):
    monkeypatch.setattr(selection, "this_machine", lambda: machine)
    questions = []
    assert open_model(ModelSettings(), agree=questions.append, notify=pytest.fail) is None
    assert "1.9 GB" in questions[0]
    assert ("2.5 GB" in questions[0]) == offers_strong
    assert hub.requests == []


def test_the_doctor_downloads_nothing(hub):
    [finding] = examine(ModelSettings())
    assert (finding.works, hub.requests) == (False, [])
    assert "not downloaded" in finding.detail


def test_play_begins_during_a_download_and_the_next_game_does_not_ask_again(hub, source):
    hub.release.clear()
    questions, progress = [], threading.Event()
    model = open_model(
        ModelSettings(name=REPOSITORY),
        agree=lambda question: questions.append(question) or True,
        notify=lambda line: progress.set(),
    )
    assert progress.wait(60)
    assert "tiny (1 MB)" in questions[0]
    assert not model.ready
    assert model.status.startswith("Downloading tiny")
    model.close()
    assert selection.choose(REPOSITORY, agree=pytest.fail) == [source]


def keep(source):
    source.folder.mkdir(parents=True, exist_ok=True)
    (source.folder / (source.file or CONVERTED)).write_bytes(CONTENT)
    return source


@pytest.fixture
def roomy(hub, monkeypatch):
    monkeypatch.setattr(selection, "free_memory", lambda: 16e9)


@pytest.mark.parametrize("slow", [pace.Pace(read=200, written=2), pace.Pace(read=8, written=9)])
def test_only_several_recent_slow_trials_rule_a_model_out(roomy, slow):
    strong = keep(strong_model())
    for _ in range(pace.SLOW_TRIALS):
        assert selection.candidates("local")[0] == strong
        pace.record(strong, slow)
    assert selection.candidates("local") == [light_model()]
    os.utime(next(strong.folder.glob("slow*")), (0, 0))
    assert selection.candidates("local")[0] == strong


def test_the_lighter_of_two_kept_models_runs_while_memory_is_short(roomy, monkeypatch):
    strong, light = keep(strong_model()), keep(light_model())
    assert selection.choose("local", pytest.fail) == [strong, light]
    monkeypatch.setattr(selection, "free_memory", lambda: 4e9)
    assert selection.choose("local", pytest.fail) == [light]


@pytest.mark.parametrize("ready_made", [True, False])
def test_smollm3_is_converted_only_when_it_cannot_be_had_ready_made(hub, ready_made):
    light = light_model()
    publish_weights(hub, "smollm3", "Split")
    hub.files = {k.replace(REPOSITORY, light.otherwise.repository): v for k, v in hub.files.items()}
    if ready_made:
        hub.files[f"{light.repository}/{light.file}"] = CONTENT
    assert selection.candidates(light.otherwise.repository) == [light]
    path = fetch(light, quietly)
    assert path == light.kept()
    assert (path.read_bytes() == CONTENT) == ready_made
    assert len(hub.transfers()) == (1 if ready_made else 3)


@pytest.mark.parametrize("wanted", [True, False])
def test_smollm3_is_offered_once_to_those_who_have_smollm2(roomy, wanted):
    former, questions = keep(former_model()), []
    for _ in range(2):
        selection.offer_successor(lambda question: questions.append(question) or wanted)
    assert len(questions) == 1
    assert selection.choose("local", pytest.fail) == [light_model()] * wanted + [former]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing.gguf", "no model file"),
        ("models/missing.gguf", "no model file"),
        ("../../elsewhere", "no model file"),
        ("someone/else", "does not offer it"),
        (__file__, "not a GGUF"),
        (".", "is a folder"),
    ],
)
def test_a_wrong_name_is_explained(hub, name, message):
    with pytest.raises(UserError, match=message):
        open_model(ModelSettings(name=name), agree=pytest.fail, notify=pytest.fail)
