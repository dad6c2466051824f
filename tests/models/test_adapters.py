"""Adapters in the real embedded server."""

import threading

import gguf
import numpy as np

from narrator.models import embedded
from narrator.models.sources import adapters_for, light_model, named, strong_model
from tests.models.real_model import SMALL, opened, small_model  # noqa: F401


def write_noise(path, like):
    """An adapter that only garbles the model at `like`."""
    tensor = next(t for t in gguf.GGUFReader(like).tensors if t.name == "blk.20.ffn_down.weight")
    inputs, outputs = map(int, tensor.shape)
    noise = np.random.default_rng(0)
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    for half, shape in {"a": (4, inputs), "b": (outputs, 4)}.items():
        weights = 10 * noise.standard_normal(shape, np.float32)
        writer.add_tensor(f"{tensor.name}.lora_{half}", weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def reply(model, adapter=""):
    asked = [{"role": "user", "content": "Name a color."}]
    how = {"max_tokens": 4, "temperature": 0, "cancel": threading.Event()}
    return "".join(model.stream(asked, adapter=adapter, **how))


def test_the_shipped_adapter_goes_with_its_own_model_alone():
    assert list(adapters_for(light_model().name)) == ["alien-survivor"]
    assert adapters_for(strong_model().name) == adapters_for(named(SMALL).name) == {}


def test_an_adapter_changes_only_the_requests_that_ask_for_it(small_model, tmp_path, monkeypatch):  # noqa: F811
    write_noise(tmp_path / "noise.gguf", like=named(SMALL).kept())
    monkeypatch.setattr(embedded, "adapters_for", lambda name: {"noise": tmp_path / "noise.gguf"})
    plain = reply(small_model)
    with opened() as model:
        assert model.adapters == ("noise",)
        assert reply(model) == plain
        assert reply(model, "noise") != plain
        assert reply(model) == plain
