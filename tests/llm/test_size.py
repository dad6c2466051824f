import gguf
import numpy as np
import pytest

from narrator.llm.size import is_large, read_header


@pytest.mark.parametrize(
    ("name", "large"),
    [
        ("qwen3:4b-instruct-2507-q4_K_M", False),
        ("SmolLM2-1.7B-Instruct", False),
        ("smollm2:135m", False),
        ("gemma3n:e4b", False),
        ("stablelm-2-1_6b", False),
        ("llama2:7b", True),
        ("Qwen3-30B-A3B", True),
        ("mixtral-8x7b", True),
        ("qwen2.5-14b-instruct-1m", True),
        ("claude-sonnet-4-5[1m]", True),
        ("gpt-4o-mini", True),
    ],
)
def test_a_name_gives_the_size_and_the_user_has_the_last_word(name, large):
    assert is_large("auto", name) == large
    assert (is_large("large", name), is_large("small", name)) == (True, False)


def test_a_14b_file_with_no_size_in_its_name_is_large(tmp_path):
    writer = gguf.GGUFWriter(tmp_path / "phi-4.gguf", "phi3")
    writer.add_token_list(["a", "b"])
    writer.add_tensor_info("weights", (140_000, 100_000), np.dtype(np.float16), 32)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    writer.close()
    header = read_header(tmp_path / "phi-4.gguf")
    assert header.parameters == 14e9
    assert is_large("auto", "tiny-1b", header.parameters)
