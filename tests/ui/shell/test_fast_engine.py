from ui.shell import fast_engine


def test_the_window_says_when_the_engine_arrives(window, qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("MELEELAB_ENGINE_COMING", str(tmp_path / "engine"))
    monkeypatch.setattr(fast_engine, "_LOOK_MS", 1)
    fast_engine.announce_when_ready(window.toast.tell, window)
    qtbot.wait(20)
    assert "ready" not in window.toast.text()
    (tmp_path / "engine").mkdir()
    qtbot.waitUntil(lambda: "ready" in window.toast.text() and "next start" in window.toast.text())


def test_the_advice_follows_the_build(tmp_path, monkeypatch):
    monkeypatch.delenv("MELEELAB_ENGINE_COMING", raising=False)
    monkeypatch.delenv("MELEELAB_COMPILE", raising=False)
    assert "pip install ." in fast_engine.advice()
    monkeypatch.setenv("MELEELAB_COMPILE", "0")
    assert "turned off" in fast_engine.advice()
    monkeypatch.setenv("MELEELAB_ENGINE_COMING", str(tmp_path / "engine"))
    assert "being compiled now" in fast_engine.advice()
    (tmp_path / "engine.failed").write_text("Install a C compiler.")
    assert fast_engine.advice().endswith("Install a C compiler.")
    (tmp_path / "engine").mkdir()
    assert "is ready" in fast_engine.advice()
