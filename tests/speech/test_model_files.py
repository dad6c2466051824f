import pytest

from narrator.core.data import UserError
from narrator.llm import hub
from narrator.speech.listen import whisper_weights
from narrator.speech.model_files import is_fetched, whisper_folder


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """The repositories that a stand-in hub has, with an empty cache."""
    repositories = set()

    def locate(repository, name):
        if repository not in repositories:
            raise hub.Unavailable("the model hub does not offer it")
        return hub.RemoteFile(name, "", 4, name)

    def download(file, folder, progress):
        (folder / file.name).write_text("data")
        progress()

    monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(hub, "locate", locate)
    monkeypatch.setattr(hub, "download", download)
    return repositories


def test_the_ready_made_model_is_fetched_once_with_progress(offered):
    offered.add("Systran/faster-whisper-tiny")
    notices = []
    folder = whisper_folder("tiny", notices.append)
    offered.clear()
    assert whisper_folder("tiny", print) == folder == whisper_folder(str(folder), print)
    assert "20%" in notices[0] and "100%" in notices[-1]


def test_half_a_conversion_is_never_taken_for_a_model(offered, monkeypatch):
    def fill_the_disk(source, target):
        (target / "model.bin").write_text("half")
        raise OSError("No space left on device")

    offered.add("openai/whisper-tiny")
    monkeypatch.setattr(whisper_weights, "convert", fill_the_disk)
    with pytest.raises(UserError, match="No space left"):
        whisper_folder("tiny", print)
    assert not is_fetched("tiny")
    monkeypatch.setattr(
        whisper_weights, "convert", lambda source, target: (target / "whole").touch()
    )
    assert [file.name for file in whisper_folder("tiny", print).iterdir()] == ["whole"]


def test_a_model_that_cannot_be_had_is_explained(offered, tmp_path):
    causes = {"base": "Could not download", "bsae": 'mean "base"', str(tmp_path): "no model.bin"}
    for choice, cause in causes.items():
        with pytest.raises(UserError, match=cause):
            whisper_folder(choice, print)


def test_the_model_for_any_language_stands_in_for_the_english_one(offered):
    offered.add("Systran/faster-whisper-base")
    notices = []
    folder = whisper_folder("base.en", notices.append)
    assert "Trying Whisper base" in notices[0]
    offered.clear()
    assert whisper_folder("base.en", print) == folder == whisper_folder("base", print)
