import json

import pytest

from simulator.files.scenes import save_scene
from ui import cli


@pytest.fixture
def render(qapp, tmp_path, capsys):
    """Runs `meleelab render` on a scene or a file. Gives the file written and the JSON, or else the error message."""

    def render(source, name, *flags, status=0):
        if hasattr(source, "document"):
            save_scene(source.document, path := tmp_path / "scene.toml")
            source = path
        out = tmp_path / name
        code = cli.run(["render", str(source), "-o", str(out), "--json", *map(str, flags)])
        printed = capsys.readouterr()
        assert code == status, printed.err
        return printed.err if status else (out, json.loads(printed.out))

    return render
