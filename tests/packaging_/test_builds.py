import os
import shutil
import subprocess
from pathlib import Path

import bundle_assets
import bundle_contents
import pytest
from compile_engine import engine_modules
from PIL import Image

PACKAGING = Path(__file__).parents[2] / "packaging"


def test_only_the_engine_is_compiled(tmp_path):
    sources = {
        "dice/pool.py": "",
        "dice/__init__.py": "",
        "files/scene.py": "",
        "rules/d6/attack.py": "\n" * 5 + "# not compiled",
        "rules/d6/declaration.py": "",
        "rules/d6/display/log.py": "",
        "rules/registry.py": '"""Systems."""\n\n# not compiled: it imports by name\n',
    }
    for name, text in sources.items():
        (tmp_path / "simulator" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "simulator" / name).write_text(text)
    assert engine_modules(tmp_path) == ["simulator/cache.py", "simulator/dice/pool.py", "simulator/rules/d6/attack.py"]


def test_imports_inside_functions_are_found():
    source = "import heapq, os.path\nfrom . import near\ndef late():\n    from fractions import Fraction\n"
    assert bundle_contents.imports_in(source) == {"heapq", "os.path", "fractions"}


def test_icons_are_drawn_from_the_svg(tmp_path):
    bundle_assets.draw_icons(tmp_path)
    with Image.open(tmp_path / "meleelab.png") as picture:
        assert picture.getpixel((0, 0))[3] == 0
        assert picture.getpixel((128, 18)) == (0x1F, 0x2C, 0x44, 255)
    with Image.open(tmp_path / "meleelab.ico") as icon:
        assert {(16, 16), (256, 256)} <= icon.info["sizes"]


def test_licences_cover_qt_and_the_libraries(tmp_path):
    bundle_assets.gather_licences(tmp_path, [])
    assert "LESSER GENERAL PUBLIC LICENSE" in (tmp_path / "Qt" / "LGPL-3.0.txt").read_text()
    assert "MIT" in next((tmp_path / "attrs").rglob("LICENSE")).read_text()
    assert "PySide6_Essentials 6." in (tmp_path / "INDEX.txt").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="desktop entries are for Linux")
def test_the_menu_entry_points_at_the_bundle(tmp_path):
    bundle = tmp_path / "my $5 apps"
    bundle.mkdir()
    for name in ("add-to-menu.sh", "meleelab.desktop"):
        shutil.copy(PACKAGING / name, bundle)
    for name in ("meleelab.svg", "meleelab.png"):
        (bundle / name).touch()
    subprocess.run([bundle / "add-to-menu.sh"], env={**os.environ, "XDG_DATA_HOME": str(tmp_path)}, check=True)
    lines = (tmp_path / "applications" / "meleelab.desktop").read_text().splitlines()
    assert [line for line in lines if line.startswith("Exec")] == [rf'Exec="{tmp_path}/my \\$5 apps/meleelab" %f']
