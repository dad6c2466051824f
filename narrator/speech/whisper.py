"""Whisper, driven below `transcribe`: a short window, encoded once and read as often as needed."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from tokenizers import Tokenizer as Pieces

from narrator.core.data import UserError
from narrator.speech.audio import RATE, Samples

FULL_WINDOW = 30  # seconds: what Whisper was trained on, and what `transcribe` always pays for
_SHORTEST_WINDOW = 10
_MAX_HINT = 200  # tokens
_SAID_TWICE = re.compile(r"\b(.{10,}?)(?:\W+\1)+\W*$", re.I)  # as happens in a short window
_COMMONEST, _PIECES = 400, 50_000
_TOKENS_A_SECOND = 9  # more than anyone says


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    confidence: float  # the mean log chance of its tokens
    looped: bool


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            self.model = ctranslate2.models.Whisper(str(folder), device="cpu", compute_type="int8")
            pieces = Pieces.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises nothing narrower
            raise UserError(f"The Whisper model in {folder} is damaged: {error}") from None
        self.tokenizer = Tokenizer(pieces, self.model.is_multilingual, "transcribe", "en")
        self.features = FeatureExtractor(feature_size=self.model.n_mels)

    def rarity(self, word: str) -> float:
        """From 0 to 1. The tokenizer numbers its pieces from the commonest up."""
        stem = word.partition("'")[0]
        pieces = self.tokenizer.encode(f" {stem}")
        if len(pieces) != 1:
            return 1.0
        return 0.8 * math.log(max(pieces[0], _COMMONEST) / _COMMONEST, _PIECES / _COMMONEST)


class Clip:
    """Up to 30 seconds of speech."""

    def __init__(self, whisper: Whisper, sound: Samples) -> None:
        self._whisper, self._sound = whisper, sound
        self._seconds = len(sound) / RATE
        self._encode(min(FULL_WINDOW, max(_SHORTEST_WINDOW, math.ceil(self._seconds) + 2)))

    def read(self, hint: str) -> Transcript:
        """`hint` passes for what was said just before, so its words and spellings are favoured."""
        transcript = self._decode(hint)
        if transcript.looped and self._window < FULL_WINDOW:
            self._encode(FULL_WINDOW)
            transcript = self._decode(hint)
        return transcript

    def _encode(self, window: int) -> None:
        padded = np.pad(self._sound, (0, window * RATE - len(self._sound)))
        features = np.ascontiguousarray(self._whisper.features(padded, padding=0)[None], np.float32)
        self._encoded = self._whisper.model.encode(ctranslate2.StorageView.from_array(features))
        self._window = window

    def _decode(self, hint: str) -> Transcript:
        tokenizer = self._whisper.tokenizer
        before = [tokenizer.sot_prev, *tokenizer.encode(f" {hint}")[-_MAX_HINT:]] if hint else []
        start = [*before, *tokenizer.sot_sequence, tokenizer.no_timestamps]
        most = min(224, 8 + round(self._seconds * _TOKENS_A_SECOND))
        # CTranslate2 writes at most half of `max_length`, and no more than the prompt leaves.
        limit = min(448, max(2 * most, len(start) + most))
        [result] = self._whisper.model.generate(
            self._encoded, [start], beam_size=1, max_length=limit, return_scores=True
        )
        tokens = result.sequences_ids[0]
        text = _SAID_TWICE.sub(r"\1", tokenizer.decode(tokens).strip())
        return Transcript(text, result.scores[0], len(tokens) >= most)
