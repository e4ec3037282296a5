"""What comes with Melee Lab: example scenes, lessons, ready-made fighters and each system's manual page."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path

import attrs

from simulator import rules
from simulator.fight.scene import Scene
from simulator.files.building import build_scene, clean_fighter
from simulator.resource_folder import RESOURCES
from simulator.schema import Data


@attrs.frozen
class Example:
    """An example scene. Listing examples reads only their first lines."""

    system: str
    name: str
    description: str
    source: Path = attrs.field(repr=False)

    @property
    def key(self) -> str:
        """Such as "threshold/01-duel"."""
        return f"{self.system}/{self.source.name.removesuffix('.toml')}"

    def load(self) -> Scene:
        """The scene, ready to play."""
        return _load(self.source)


def examples() -> list[Example]:
    """Every example, system by system."""
    return [_example(key, source) for key in rules.SYSTEM_KEYS for source in _sources(key)]


@cache
def lessons() -> tuple[Example, ...]:
    """The scenes that each hold one short lesson."""
    return tuple(_example(rules.SYSTEM_KEYS[0], each) for each in sorted((RESOURCES / "lessons").glob("*.toml")))


def welcome() -> Scene:
    """The scene that the window opens on: the first example of the default system."""
    return _load(_sources(rules.SYSTEM_KEYS[0])[0])


def ready_made(system_key: str) -> list[Data]:
    """A system's ready-made fighters, as clean data without a side or a position."""
    listed = tomllib.loads(_folder(system_key).joinpath("fighters.toml").read_text(encoding="utf-8"))["fighters"]
    system = rules.system(system_key)
    return [clean_fighter(system, each, f"fighters[{n}]", placed=False) for n, each in enumerate(listed, 1)]


def manual(system_key: str) -> str:
    """A system's manual page, as Markdown."""
    return _folder(system_key).joinpath("manual.md").read_text(encoding="utf-8")


def _folder(system_key: str) -> Path:
    return RESOURCES / "systems" / system_key


def _sources(system_key: str) -> list[Path]:
    folder = _folder(system_key).joinpath("examples")
    found = [each for each in folder.iterdir() if each.name.endswith(".toml")] if folder.is_dir() else []
    return sorted(found, key=lambda each: each.name)


def _load(source: Path) -> Scene:
    return build_scene(tomllib.loads(source.read_text(encoding="utf-8")))


def _example(system_key: str, source: Path) -> Example:
    head = tomllib.loads(source.read_text(encoding="utf-8").partition("\n[")[0])
    return Example(system_key, head["name"], head.get("description", ""), source)
