"""Imports point one way."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from simulator import rules

ROOT = Path(__file__).parents[1]
ENGINE = ("dice", "board", "fight", "rules", "bots")
"""Each may import only those before it."""
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "simulator").rglob("*.py")
}


def imports(module):
    """Every module that one imports, also inside functions or for type checking alone."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found.update(each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            found.update(
                name if (name := f"{node.module}.{each.name}") in FILES else node.module for each in node.names
            )
    return found


def within(*packages):
    return [module for module in FILES if module.startswith(tuple(f"simulator.{each}" for each in packages))]


@pytest.mark.parametrize("layer", ENGINE)
def test_a_layer_imports_nothing_above_it_so_no_rule_imports_a_bot(layer):
    above = set(within(*ENGINE[ENGINE.index(layer) + 1 :], "files", "analysis"))
    assert within(layer)
    assert [(module, name) for module in within(layer) for name in imports(module) & above] == []


def test_the_engine_has_no_import_circles():
    modules = within("fight", "rules", "bots")
    try:
        TopologicalSorter({module: imports(module) & set(modules) for module in modules}).prepare()
    except CycleError as error:
        pytest.fail(" → ".join(error.args[1]))


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_a_system_has_the_usual_files_and_uses_no_other_system(key):
    usual = "declaration rules terms sheet state conditions checks attacks damage actions refusals movement odds saves"
    shown = "log offers previews questions describe"
    names = [*usual.split(), *[f"display.{name}" for name in shown.split()]]
    assert [name for name in names if f"simulator.rules.{key}.{name}" not in FILES] == []
    others = set(within(*[f"rules.{other}" for other in rules.SYSTEM_KEYS if other != key]))
    assert not any(imports(module) & others for module in within(f"rules.{key}"))
