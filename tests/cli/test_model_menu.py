"""Every address here is that of a stand-in."""

import sys
from contextlib import closing

import pytest

from narrator.cli import model_menu
from narrator.cli.config import load_config
from narrator.cli.game_start import Launch
from narrator.cli.model_keeper import ModelKeeper
from narrator.content.places import config_file
from narrator.core.data import UserError
from narrator.core.setup import Back
from narrator.llm import selection
from narrator.llm.model import ModelError
from narrator.llm.preference import preference_file
from narrator.llm.process import Machine
from narrator.session.reply import HOST
from tests.llm.scripted_server import MODEL, Fails, ScriptedServer
from tests.playing import opened

KEY = "a-very-private-key"


class Person:
    def __init__(self, *answers):
        self.answers, self.questions, self.refusals, self.told = list(answers), [], [], []

    def ask(self, question):
        self.questions.append(question)
        answer = self.answers.pop(0)
        if answer is Back:
            raise Back
        assert not question.options or answer in [option.value for option in question.options]
        return answer

    def refuse(self, reason):
        self.refusals.append(reason)


@pytest.fixture(autouse=True)
def no_real_addresses(tmp_path, monkeypatch):
    monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(selection, "this_machine", lambda: Machine(2, 10**10, False))
    monkeypatch.setattr(model_menu, "HOSTED", {})
    monkeypatch.setattr(model_menu, "OWN_SERVERS", {"Ollama": ""})


def keeper(person, mode="solo", model=None):
    asked = Launch(mode, {}, None, None, None, None, None, model, None)
    return ModelKeeper(asked, load_config(None), person.told.append)


def launched(person, **flags):
    """The name of the model that a launch ends up with."""
    model = keeper(person, **flags).for_player({}, person)
    assert not person.answers
    if model is None:
        return None
    with closing(model):
        return model.name


def test_a_hosted_model_is_listed_tried_and_saved_with_its_key_private():
    names = [MODEL, "text-embedding-3", "other"]
    with ScriptedServer(key=KEY, models=names) as server, ScriptedServer() as unpicked:
        model_menu.HOSTED.update(Mistral=server.url, Gemini=unpicked.url)
        person = Person("hosted", "Mistral", "wrong", MODEL, f" {KEY} ")
        assert launched(person) == MODEL
        assert launched(Person()) == MODEL
    assert unpicked.headers == []
    assert [q.secret for q in person.questions] == [False, False, True, False, True]
    assert [option.value for option in person.questions[-2].options] == [MODEL, "other"]
    assert "refused the API key" in person.refusals[0]
    assert KEY not in str(person.told + person.refusals)
    assert load_config(None).chosen_model(None, None, "local").api_key.get_secret_value() == KEY
    assert sys.platform == "win32" or preference_file().stat().st_mode & 0o077 == 0


def test_the_saved_choice_and_its_key_serve_neither_a_table_nor_another_address():
    with ScriptedServer(key=KEY) as server:
        launched(Person("Ollama", server.url, MODEL, KEY))
    config = load_config(None)
    assert config.chosen_model(None, None, "offline").name == "offline"
    assert not config.chosen_model("m", "https://b.example/v1", "local").api_key


def test_a_server_that_is_down_or_a_model_that_fails_leads_to_another_choice():
    with ScriptedServer() as gone:
        pass

    def provider(body):
        return Fails(500, "out of memory") if body["model"] == "huge" else None

    with ScriptedServer(models=["huge", MODEL], provider=provider) as server:
        bare = server.url.removeprefix("http://").removesuffix("/v1")
        person = Person("Ollama", gone.url, "Ollama", Back, "Ollama", bare, "huge", MODEL)
        assert launched(person) == MODEL
    assert "cannot be reached" in person.refusals[0]
    assert "out of memory" in person.refusals[1]


def test_a_long_list_is_searched():
    with ScriptedServer(models=[f"maker/model-{n}" for n in range(300)]) as server:
        person = Person("Ollama", server.url, "zebra", "Model 299", "maker/model-299")
        assert launched(person) == "maker/model-299"
    assert len(person.questions[-1].options) == 1


def test_no_model_is_a_choice_too_and_the_included_one_states_its_size():
    person = Person("offline")
    assert launched(person) is None
    assert launched(Person()) is None
    assert "1.9 GB" in person.questions[0].options[0].pitch


def test_a_machine_that_cannot_run_the_included_model_is_offered_the_rest(monkeypatch):
    def fail():
        raise ModelError("llama.cpp needs a processor with AVX2")

    monkeypatch.setattr(selection, "this_machine", fail)
    launched(person := Person("offline"))
    assert "AVX2" in person.questions[0].text
    assert "local" not in [option.value for option in person.questions[0].options]


def test_nothing_is_asked_at_a_table_or_when_a_model_is_named():
    assert launched(Person(), mode="table") is None
    assert launched(Person(), model="offline") is None
    config_file().parent.mkdir()
    config_file().write_text('[model]\nname = "offline"')
    assert launched(Person()) is None


def test_a_damaged_choice_is_named():
    config_file().parent.mkdir()
    preference_file().write_text("name = 5")
    with pytest.raises(UserError, match=r"model\.toml"):
        launched(Person())


def test_the_model_changes_in_the_middle_of_a_game():
    with ScriptedServer() as server, closing(opened()) as session:
        version = session.version
        assert session.say(HOST, "change model").changes_model
        person = Person("Ollama", server.url, MODEL, "keep", "offline")
        models, statuses = keeper(person, model="offline"), []
        for _ in range(3):
            models.change(session, person, person.told.append)
            statuses.append(MODEL in session.model_status)
        assert statuses == [True, True, False]
        assert session.version == version
