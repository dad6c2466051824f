"""The child process that holds llama.cpp.

It reads one line of JSON and answers with one, then lives until its standard input closes,
which the system sees to however the parent ends.
"""

import json
import os
import sys
import threading
from typing import Any

BATCH = 64  # tokens; a cancelled request stops only between batches


def main() -> None:
    # llama.cpp may print, so the answer gets a channel of its own.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    import xllamacpp

    order = json.loads(sys.stdin.readline())
    threading.Thread(target=_die_with_parent).start()
    if order:
        server = xllamacpp.Server(_parameters(xllamacpp, order))
        answer = {"address": server.listening_address}
    else:
        answer = {"accelerated": _accelerated(xllamacpp)}
    print(json.dumps(answer), file=answers, flush=True)
    threading.Event().wait()


def _die_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)


def _accelerated(xllamacpp: Any) -> bool:
    return any("GPU" in device["type"].name for device in xllamacpp.get_device_info())


def _parameters(xllamacpp: Any, order: dict[str, Any]) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = order["path"]
    params.chat_template = order["template"]
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [order["key"]]
    params.cors_origins = "localhost"
    params.ui = params.endpoint_slots = False
    params.verbosity = 1  # errors only
    params.n_parallel = order["slots"]
    params.n_ctx = order["slots"] * order["context"]
    params.kv_unified = False  # or each token would attend over every slot's cells
    params.slot_save_path = order["prompts"]
    params.cache_ram_mib = 0  # a prompt that is pushed out of its slot comes back from disk
    params.cache_idle_slots = False
    params.enable_reasoning = 0
    if not _accelerated(xllamacpp):
        params.n_batch = params.n_ubatch = BATCH
        # The weights are repacked for the processor, and a mapped file would hold them twice.
        params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
        # On a processor, flash attention is the slower kind.
        params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    for processor in (params.cpuparams, params.cpuparams_batch):
        processor.n_threads = order["threads"]
        processor.poll = 0
    return params


if __name__ == "__main__":
    try:
        main()
    except Exception as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
        os._exit(1)  # a plain exit would wait for the thread that watches the parent
