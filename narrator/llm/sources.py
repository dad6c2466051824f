"""The models that the embedded server can run, and where each is kept."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from narrator.content.places import cache_folder
from narrator.core.data import UserError
from narrator.core.text import plain

GGUF = ".gguf"
CONVERTED = "converted.gguf"  # SmolLM2, which is served with a chat template of ours
TEMPLATE = "chat_template.jinja"  # among a repository's files


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    folder: Path
    repository: str = ""  # empty for a file of the user's own
    file: str = ""  # empty when the repository's best is to be taken
    otherwise: "Source | None" = None  # the same model, for when the hub refuses this one

    def kept(self) -> Path | None:
        """The finished file. Unfinished ones lie in `workshop`."""
        if self.file:
            path = self.folder / Path(self.file).name
            own = path if path.is_file() else None
        else:
            own = min(self.folder.glob(f"*{GGUF}"), default=None)
        return own or (self.otherwise.kept() if self.otherwise else None)

    def begun(self) -> bool:
        return self.workshop.is_dir() or bool(self.otherwise and self.otherwise.begun())

    @property
    def workshop(self) -> Path:
        """Made once the user has agreed to the download, and removed at its end."""
        return self.folder / "unfinished"


def strong_model() -> Source:
    return named("unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_K_M.gguf")


def light_model() -> Source:
    ready_made = named("ggml-org/SmolLM3-3B-GGUF/SmolLM3-Q4_K_M.gguf")
    return replace(ready_made, name="SmolLM3-3B", otherwise=named("HuggingFaceTB/SmolLM3-3B"))


def former_model() -> Source:
    """The light model of earlier versions, which still serves those who have it."""
    return named("HuggingFaceTB/SmolLM2-1.7B-Instruct")


def named(name: str) -> Source:
    """A GGUF file, `owner/repository`, or `owner/repository/file.gguf`."""
    try:
        path = Path(name).expanduser()
        if path.is_file():
            return _own_file(path.absolute())
        is_folder = path.is_dir()
    except (OSError, RuntimeError, ValueError) as error:
        raise UserError(f"Cannot read the model file: {error}.") from None
    if is_folder:
        raise UserError(f"{name} is a folder. Name a GGUF file in it.")
    word = r"\w[\w.+-]*"
    found = re.fullmatch(rf"({word}/{word})(?:/((?:{word}/)*{word}\.gguf))?", name, re.ASCII)
    if not found or found[1].lower().endswith(GGUF):
        raise UserError(f"There is no model file {name}, and that is no owner/repository name.")
    repository, file = found[1], found[2] or ""
    folder = cache_folder() / "models" / repository.replace("/", "--")
    if file:
        return Source(Path(file).stem, folder / Path(file).stem, repository, file)
    return Source(repository.partition("/")[2], folder, repository)


def _own_file(path: Path) -> Source:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise UserError(f"{path} is not a GGUF model file.")
    return Source(plain(path.stem), path.parent, file=path.name)
