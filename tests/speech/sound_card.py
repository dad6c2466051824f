"""A private PulseAudio server with a virtual microphone and speaker, and Narrator run on it."""

import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from narrator.speech.audio import RATE

INSTALLED = all(map(shutil.which, ("pulseaudio", "pactl", "pacat", "parec", "espeak-ng")))
RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=60"]
PATIENCE = 120  # seconds; generous, since only a failure waits this long
ALSA = """
pcm.!default { type pulse }
ctl.!default { type pulse }
pcm.table_mic { type pulse; device "mic.monitor"; hint.description "Table microphone" }
"""


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.03)


class SoundCard(ExitStack):
    def __enter__(self):
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._socket = folder / "socket"
        (folder / "alsa.conf").write_text(ALSA)
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "PULSE_COOKIE": str(folder / "cookie"),
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_SINK": "speaker",
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        }
        self._spoken = bytearray()
        self.plug_in()
        return self

    def plug_in(self):
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}",
            "module-null-sink sink_name=mic norewinds=1",
            "module-null-sink sink_name=speaker norewinds=1",
        ]
        options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]
        loads = [f"--load={module}" for module in modules]
        self._server = self._start(["pulseaudio", *options, *loads], stderr=subprocess.DEVNULL)
        wait_for(lambda: "speaker" in self._pactl("list", "short", "sinks"), "PulseAudio")
        recorder = self._start(["parec", "-d", "speaker.monitor", *RAW], stdout=subprocess.PIPE)

        def record():
            while piece := recorder.stdout.read(1024):
                self._spoken += piece

        threading.Thread(target=record, daemon=True).start()

    def unplug(self):
        self._server.terminate()
        self._server.wait()

    def talk(self, sound):
        """Play into the microphone, and return when it is over."""
        data = np.asarray(sound, np.float32).tobytes()
        subprocess.run(["pacat", "-d", "mic", *RAW], input=data, env=self.env, check=True)

    def loop_back(self, seconds):
        """From now on the microphone also hears the speaker, this much later."""
        route = ["source=speaker.monitor", "sink=mic", f"latency_msec={round(seconds * 1000)}"]
        assert self._pactl("load-module", "module-loopback", *route, "adjust_time=0")

    def spoken(self, forget=False):
        """What has come from the speaker."""
        sound = np.frombuffer(bytes(self._spoken), np.float32)
        if forget:
            del self._spoken[: sound.nbytes]
        return sound

    def wait_for_sound(self):
        wait_for(lambda: np.abs(self.spoken()).max(initial=0) > 0.05, "the voice")

    def wait_for_quiet(self, seconds=2.0):
        length, start = round(seconds * RATE), len(self.spoken())

        def quiet():
            tail = np.frombuffer(bytes(self._spoken[4 * start :][-4 * length :]), np.float32)
            return len(tail) == length and np.abs(tail).max() < 0.01

        wait_for(quiet, "the voice to end")

    @contextmanager
    def narrator(self, *arguments, env=None):
        command = [sys.executable, "-m", "narrator", *arguments]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = self._start(command, env, text=True, **pipes)
        program = Program(process)
        yield program
        process.stdin.close()
        assert process.wait(PATIENCE) == 0, program.notices

    def _start(self, command, env=None, **options):
        process = subprocess.Popen(command, env=self.env | (env or {}), **options)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def _pactl(self, *words):
        done = subprocess.run(["pactl", *words], env=self.env, capture_output=True, text=True)
        return done.stdout


class Program:
    """A running `narrator ... --json`."""

    def __init__(self, process):
        self.process = process
        self.objects, self.notices = queue.Queue(), []
        for stream, take in (
            (process.stdout, lambda line: self.objects.put(json.loads(line))),
            (process.stderr, self.notices.append),
        ):
            threading.Thread(target=lambda s=stream, t=take: [*map(t, s)], daemon=True).start()

    def next(self, patience=PATIENCE):
        return self.objects.get(timeout=patience)

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def noticed(self, words):
        return [notice for notice in self.notices if words in notice]

    def wait_for_notice(self, words):
        wait_for(lambda: self.noticed(words) or self.process.poll() is not None, f'"{words}"')
        assert self.noticed(words), self.notices
