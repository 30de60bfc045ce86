"""`emotrans.json`: the optional file in which a model's folder says what the model was taught."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from emotrans.errors import ModelError
from emotrans.translators.backend import Profile

PROFILE_FILE = "emotrans.json"
_FORMAT = 1


def read_profile(folder: Path, default: Profile) -> Profile:
    """Return the folder's profile, with `default` for whatever it leaves unsaid."""
    path = folder / PROFILE_FILE
    if not path.is_file():
        return default
    settings = read_json_object(path)
    if settings.get("format") != _FORMAT:
        raise ModelError(f'{path} does not say "format": {_FORMAT}; correct it, or upgrade emotrans')
    known = {key: settings.get(key, value) for key, value in asdict(default).items()}
    for key, value in known.items():
        kind = type(getattr(default, key))
        if type(value) is not kind or (kind is int and value < 1):
            wanted = "a positive whole number" if kind is int else "true or false"
            raise ModelError(f"{key} in {path} is {value!r}; make it {wanted}")
    return replace(default, **known)


def write_profile(folder: Path, profile: Profile) -> None:
    """Record the profile in a model's folder."""
    text = json.dumps({"format": _FORMAT, **asdict(profile)}, indent=2)
    (folder / PROFILE_FILE).write_text(text + "\n", encoding="utf-8")


def read_json_object(path: Path) -> dict[str, Any]:
    """Return one of a model's JSON files."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot read {path} ({error}); restore the file") from error
    if not isinstance(content, dict):
        raise ModelError(f"{path} is not a JSON object; restore the file")
    return content
