"""A solo player's job, from the widgets alone."""

from simulator.files.library import Library
from simulator.files.scenes import save_scene
from tests.ui.analyse.conftest import duel
from ui.analyse import dialogs
from ui.storage.folders import library_folder


def test_spear_or_sword_and_shield(analysing, monkeypatch, tmp_path):
    scene = duel()
    save_scene(duel(rows=("######", "......", "######"), name="Corridor").document, tmp_path / "corridor.toml")
    monkeypatch.setattr(dialogs, "ask_scenes", lambda *_: [tmp_path / "corridor.toml"])
    Library(library_folder(), scene.system).save_fighter({"name": "Old rival", "hp": 6, "main_hand": "dagger"})
    user = analysing(scene, processes=True)

    user.ask("Which build")
    form, foes = user.form, user.form.opponents.foes.adder
    user.pick(form.cards[1].hands["main_hand"], "Broadsword")
    user.pick(form.cards[1].hands["off_hand"], "Small shield")
    user.type(form.cards[1].name, "Sword and shield")
    for foe in ("Guard (scene)", "Old rival (library)", "Knight (ready-made)"):
        user.pick(foes, foe)
        user.qtbot.waitUntil(lambda: foes.visibleRegion().boundingRect() == foes.rect())
    user.pick(form.opponents.maps.adder, "A scene file…")
    result = user.run(12)

    assert result.fights == 2 * 3 * 2 * 12
    assert [each["name"] for each in result.data["matchups"]] == [
        f"{foe}, {place}" for place in ("Yard", "Corridor") for foe in ("Guard", "Old rival", "Knight")
    ]
    assert "Short spear" in user.results.verdict.text() and "Sword and shield" in user.results.verdict.text()

    user.click_cell(user.results.tables[0], "Sword and shield", "Not won")
    session = user.watched()
    hero = session.scene.document["fighters"][0]
    assert (hero["main_hand"], hero["off_hand"]) == ("broadsword", "small shield")
    assert session.index == 0
    assert session.moments[-1].fight.over and session.moments[-1].fight.winner != 0
    assert user.window.workspace.scene.rules is scene.rules

    bridge = user.window.mode.bridge
    bridge.seek(next(n for n, each in enumerate(session.moments) if each.fight.actor == 1 and not each.fight.over))
    user.click(user.window.mode.prompt.page.buttons["Take over from here"])
    assert session.humans == {0}, "the hero, although it is the foe's turn"

    user.window.action("mode.analyse").trigger()
    user.click_cell(user.results.tables[0], "Sword and shield", "")
    assert user.window.workspace.scene.document["fighters"][0] == hero
    assert form.cards[0].build().name == "Short spear"

    user.ask("next point")
    options = user.run(6).data["options"]
    assert len(user.form.opponents.foes.picks) == 3, "the opponents serve this question too"
    spots = user.results.charts[0].view.spots
    assert [spot.point.label for spot in spots] == [each["name"] for each in options]
    assert [spot.x for spot in spots] == sorted((each["difference"] for each in options), reverse=True)
    assert {"STR 13 → 14", "Swords 12 → 13"} <= {spot.point.label for spot in spots}
    assert all(spot.point.figure.low < spot.point.figure.high for spot in spots)
