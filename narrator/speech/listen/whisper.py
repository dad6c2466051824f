"""Whisper, driven below `transcribe`: a short window, encoded once and read as often as needed."""

import math
import os
import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer as Pieces

from narrator.core.data import UserError
from narrator.english.numbers import CARDINALS
from narrator.speech.audio import RATE, Samples, resampled
from narrator.speech.match.transcription import NumberHeard, Transcript

FULL_WINDOW = 30  # seconds: what Whisper was trained on, and what `transcribe` always pays for
_SHORTEST_WINDOW, _WIDER_WINDOW = 8, 10
_QUIET_AFTER = 3  # seconds: with one, Whisper starts over in a fifth of all requests
_WAYS = 4
_NEGLIGIBLE = 7  # below the likeliest token, as a log: a thousandth of its chance
_NOT_SPEECH = -1  # stands for the model's own list of signs to avoid
_MAX_HINT = 200  # tokens
_SAID_TWICE = re.compile(r"\b(.{10,}?)(?:\W+\1)+\W*$", re.I)  # as happens in a short window
_COMMONEST, _PIECES = 400, 50_000
_TOKENS_A_SECOND = 9  # more than anyone says
# The encoder gains from every core, while the decoder's steps are so small that its threads would
# mostly wait for each other. The number is set on loading, so the model is loaded once for each.
_ENCODING_THREADS = min(4, os.cpu_count() or 1)
_DECODING_THREADS = min(4, max(1, (os.cpu_count() or 1) // 2))
_TOO_LARGE_FOR_TWO = 200_000_000  # bytes: the sizes above base


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            is_large = (folder / "model.bin").stat().st_size > _TOO_LARGE_FOR_TWO
            encoding = _DECODING_THREADS if is_large else _ENCODING_THREADS
            loaded = {
                threads: ctranslate2.models.Whisper(
                    str(folder), device="cpu", compute_type="int8", intra_threads=threads
                )
                for threads in {encoding, _DECODING_THREADS}
            }
            pieces = Pieces.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises nothing narrower
            raise UserError(f"The Whisper model in {folder} is damaged: {error}") from None
        self._encoder, self.model = loaded[encoding], loaded[_DECODING_THREADS]
        self.tokenizer = Tokenizer(pieces, self.model.is_multilingual, "transcribe", "en")
        self._spectrogram = FeatureExtractor(feature_size=self.model.n_mels)
        self._numbers = {
            tokens[0]: number
            for number, word in enumerate(CARDINALS[1:], 1)
            for form in (word, word.capitalize(), str(number))
            for tokens in map(self.tokenizer.encode, (form, f" {form}"))
            if len(tokens) == 1
        }
        self._pools = ThreadpoolController()
        self.rarity = lru_cache(maxsize=4096)(self._rarity)
        self.all_but = lru_cache(maxsize=2)(self._all_but)

    def encoded(self, sound: Samples) -> ctranslate2.StorageView:
        # Once woken, numpy's threads spin for a tenth of a second on the cores that Whisper needs.
        with self._pools.limit(limits=1, user_api="blas"):
            features = np.ascontiguousarray(self._spectrogram(sound, padding=0)[None], np.float32)
        return self._encoder.encode(ctranslate2.StorageView.from_array(features))

    def chances(self, logits: ctranslate2.StorageView) -> tuple[float, dict[int, float]]:
        """At one step: the chance of the likeliest token, and of each number that has any."""
        values = np.asarray(logits).ravel()
        likely = np.flatnonzero(values > values.max() - _NEGLIGIBLE)
        odds = np.exp(values[likely] - values.max())
        chances = odds / odds.sum()
        numbers: dict[int, float] = defaultdict(float)
        for token, chance in zip(likely.tolist(), chances.tolist(), strict=True):
            if token in self._numbers:
                numbers[self._numbers[token]] += chance
        return float(chances.max()), numbers

    def _all_but(self, words: frozenset[str]) -> list[int]:
        spellings = {f" {each}" for w in words for each in (w, w.lower(), w.capitalize())}
        bare = {",", ".", "?", *filter(str.isdecimal, words)}  # as in "d20"
        kept = {token for text in spellings | bare for token in self.tokenizer.encode(text)}
        return [token for token in range(self.tokenizer.eot) if token not in kept]

    def _rarity(self, word: str) -> float:
        """From 0 to 1. The tokenizer numbers its pieces from the commonest up."""
        stem = word.partition("'")[0]
        pieces = self.tokenizer.encode(f" {stem}")
        if len(pieces) != 1:
            return 1.0
        return 0.8 * math.log(max(pieces[0], _COMMONEST) / _COMMONEST, _PIECES / _COMMONEST)


class Clip:
    """Up to 30 seconds of speech."""

    def __init__(self, whisper: Whisper, sound: Samples, window: int = _SHORTEST_WINDOW) -> None:
        self._whisper, self._sound = whisper, sound[: FULL_WINDOW * RATE]
        self._seconds = len(self._sound) / RATE
        self._encode(min(FULL_WINDOW, max(window, math.ceil(self._seconds) + _QUIET_AFTER)))

    def slowed(self) -> "Clip":
        """Whisper makes other mistakes when the same words come slower and in a wider window."""
        return Clip(self._whisper, resampled(self._sound, RATE * 9 // 10), _WIDER_WINDOW)

    def read(self, hint: str) -> Transcript:
        """`hint` passes for what was said just before, so its words and spellings are favoured."""
        transcript = self._read(hint)
        if transcript.looped and self._window < FULL_WINDOW:
            self._encode(FULL_WINDOW)
            transcript = self._read(hint)
        return transcript

    def ways_to_read(self, hint: str, only: frozenset[str] = frozenset()) -> list[Transcript]:
        """The likeliest few. `only` holds Whisper to the pieces that those words are made of."""
        banned = self._whisper.all_but(only) if only else []
        result = self._decode(hint, beam_size=_WAYS, num_hypotheses=_WAYS, banned=banned)
        ways = list(zip(result.sequences_ids, result.scores, strict=True))
        totals = [score * (len(tokens) + 1) for tokens, score in ways]
        return [
            replace(self._transcript(*way), behind=max(totals) - total)
            for way, total in zip(ways, totals, strict=True)
        ]

    def _encode(self, window: int) -> None:
        padded = np.pad(self._sound, (0, window * RATE - len(self._sound)))
        self._encoded = self._whisper.encoded(padded)
        self._window = window

    def _read(self, hint: str) -> Transcript:
        result = self._decode(hint, beam_size=1, return_logits_vocab=True, banned=[])
        tokens = result.sequences_ids[0]
        # A letter that is split between two tokens shifts the chances by one, which does no harm.
        pieces = [self._whisper.tokenizer.decode([token]) for token in tokens]
        pieces[:1] = [first.lstrip() for first in pieces[:1]]
        chances: list[float] = []
        numbers = []
        for piece, logits in zip(pieces, result.logits[0], strict=False):
            chance, by_number = self._whisper.chances(logits)
            numbers += [NumberHeard(len(chances), *pair) for pair in by_number.items()]
            chances += [chance] * len(piece)
        transcript = self._transcript(tokens, result.scores[0])
        return replace(transcript, chances=tuple(chances), numbers=tuple(numbers))

    def _decode(self, hint: str, banned: list[int], **options: int) -> Any:
        tokenizer = self._whisper.tokenizer
        before = [tokenizer.sot_prev, *tokenizer.encode(f" {hint}")[-_MAX_HINT:]] if hint else []
        start = [*before, *tokenizer.sot_sequence, tokenizer.no_timestamps]
        most = self._most_tokens
        [result] = self._whisper.model.generate(
            self._encoded,
            [start],
            # CTranslate2 writes at most half of `max_length`, and no more than the prompt leaves.
            max_length=min(448, max(2 * most, len(start) + most)),
            return_scores=True,
            suppress_tokens=[_NOT_SPEECH, *banned],
            **options,
        )
        return result

    @property
    def _most_tokens(self) -> int:
        return min(224, 8 + round(self._seconds * _TOKENS_A_SECOND))

    def _transcript(self, tokens: list[int], confidence: float) -> Transcript:
        text = _SAID_TWICE.sub(r"\1", self._whisper.tokenizer.decode(tokens).strip())
        looped = len(tokens) >= self._most_tokens
        return Transcript(text, confidence, looped, seconds=self._seconds)
