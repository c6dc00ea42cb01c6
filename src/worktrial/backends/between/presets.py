"""From the name of a tier to the server that it runs."""

import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

import yaml

from worktrial.formats.errors import InputError
from worktrial.formats.record import Json
from worktrial.formats.settings import Settings
from worktrial.formats.tier_settings import PresetName, TierSettings

PRESETS: tuple[str, ...] = get_args(PresetName)


@dataclass(frozen=True)
class Server:
    name: str
    settings: TierSettings
    """With the preset's filled in, and the program's whole path."""


def names_a_server(name: str, settings: Settings) -> bool:
    return name in PRESETS or name in settings.tiers


def server_named(name: str, settings: Settings) -> Server:
    """Raises InputError, with how to install a program that is missing."""
    own = settings.tiers.get(name, TierSettings())
    preset = own.preset or (name if name in PRESETS else None)
    base: dict[str, Json] = _presets()[preset]["settings"] if preset else {}
    merged = base | own.data() | {"preset": preset}
    merged |= {key: base.get(key, {}) | getattr(own, key) for key in ("env", "files")}
    whole = TierSettings.model_validate(merged)
    if not whole.command:
        raise InputError(f"the tier {name} needs a `command` or a `preset`. Add one.", "worktrial.toml")
    wanted = whole.program or whole.command[0]
    if (program := shutil.which(str(Path(wanted).expanduser()))) is None:
        install = (
            f"Install it in an environment of its own: {_presets()[preset]['install']}" if preset else "Install it"
        )
        raise InputError(f"{wanted} was not found. {install}, or set `program` under [tiers.{name}] in worktrial.toml.")
    command = (str(Path(program).absolute()), *whole.command[1:])
    return Server(name, whole.model_copy(update={"command": command}))


@cache
def _presets() -> Json:
    return yaml.safe_load(Path(__file__).with_name("presets.yaml").read_text(encoding="utf-8"))
