"""The README's first picture, and those of docs/for-players.md, whose steps this follows click by click."""

import time
from contextlib import contextmanager

from PIL import ImageQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from simulator.fight import reach
from simulator.fight.session import Session
from tests.screenshots.posing import new_user
from tests.ui.analyse.conftest import User
from tests.ui.driver import Driver, example

SIZE = (1360, 860)


class _Waiter:
    """As much of qtbot as a `User` needs."""

    wait = staticmethod(QTest.qWait)

    @staticmethod
    def waitUntil(ready, timeout):
        deadline = time.monotonic() + timeout / 1000
        while not ready():
            assert time.monotonic() < deadline, "the window never got there"
            QApplication.processEvents()
            time.sleep(0.01)


@contextmanager
def _window():
    with new_user() as (builder, _):
        builder.window.resize(*SIZE)
        builder.window.action("mode.fight").trigger()
        yield builder.window


def _save(window, path):
    """In full colour."""
    window.toast.hide()
    QTest.qWait(300)
    ImageQt.fromqpixmap(window.grab()).convert("RGB").save(path, optimize=True)


def _at_the_doorway():
    """A fight that bots have played up to a turn on which Pike can strike past Shield, at a foe who may react."""
    scene = example("threshold/01")
    for seed in range(1, 2000):
        session = Session(scene, seed)
        while session.fight.round < 2 and session.step():
            fight = session.fight
            pike, shield, _, raider = fight.fighters[:4]
            in_place = all(each.cell == scene.entries[each.id].cell for each in (pike, shield, raider))
            ready = len(session.events()) > 8 and fight.actor == pike.id and pike.actions and raider.reactions
            if ready and in_place and not any(each.down for each in fight.fighters):
                cells = fight.board.around(raider.cell, fight.board.cell_m)
                free = [cell for cell in cells if cell not in fight.occupant and fight.board.fits(cell, 1, fight.shut)]
                safe = sum(not reach.threats_at(fight, raider, cell) for cell in free)
                plain = not any(fight.rules.status(fight, each).conditions for each in (pike, shield, raider))
                if plain and raider.hp >= 10 and shield.hp < shield.max_hp and safe > 1 and len(free) > 3:
                    return session
    raise AssertionError("no seed gives that moment")


def _fight(folder):
    with _window() as window:
        user, session = Driver(window), _at_the_doorway()
        session.humans = frozenset(range(len(session.scene.entries)))
        window.workspace.offer_fight(session)
        user.settle()
        user.mode.aim.pick(user["Raider 1"].id)
        user.click_cell("Raider 1")
        user.hover_card("Evade")
        assert [mark.label for mark in user.marks("line")] == ["4 m, past Shield"] and user.marks("past")
        _save(window, folder / "fight.png")


def _walk_through(folder):
    with _window() as window:
        user = User(_Waiter, window)
        user.type(user.asking.workers, 2)
        user.ask("Which build wins?")
        card = user.form.cards[1]
        user.pick(card.hands["main_hand"], "Broadsword")
        user.pick(card.hands["off_hand"], "Large shield")
        user.type(card.name, "Sword and shield")
        for foe in ("Raider", "Wolf"):
            user.pick(user.form.opponents.foes.adder, f"{foe} (ready-made)")
        user.pick(user.form.opponents.maps.adder, "A duel (example)")
        user.tick(user.asking.fit)
        user.run(400)
        _save(window, folder / "players-builds.png")

        user.click_cell(user.results.tables[0], "Sword and shield", "Not won")
        session, player = user.watched(), Driver(window)
        player.settle()
        player.click(player.mode.timeline.chance)
        chance = player.mode.win_chance
        player.click(chance.along)
        _Waiter.waitUntil(lambda: not chance.running, 120_000)
        player.mode.bridge.seek(len(session.moments) // 2)
        player.settle()
        player.click(chance.here)
        _Waiter.waitUntil(lambda: not chance.running, 120_000)
        _save(window, folder / "players-loss.png")

        window.action("mode.analyse").trigger()
        user.ask("Where does the next point go?")
        user.tick(user.asking.fit)
        user.run(400)
        _save(window, folder / "players-next-point.png")


def take(folder):
    """Write the pictures into `folder`."""
    _fight(folder)
    _walk_through(folder)
