"""A fight's log as Markdown."""

from __future__ import annotations

import re

from simulator.fight.display import Event
from simulator.fight.log import log_entries
from ui.board.roles import unseen
from ui.export.request import Request
from ui.export.secrecy import Secrecy

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=\d)[.)](?= |$)")
_ORDINAL = re.compile(r"\d+")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, on one line."""
    line = " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())

    def escape(found: re.Match[str]) -> str:
        harmless = found[0] in ".)" and not _ORDINAL.fullmatch(line, 0, found.start())
        return found[0] if harmless else f"\\{found[0]}"

    return _MARKUP.sub(escape, line)


def _sentence(event: Event) -> str:
    return f"**{escaped(event.text)}**" if event.notable else escaped(event.text)


def markdown(request: Request) -> str:
    """Every entry of the log under the heading of its round, and then how each fighter stands."""
    scene, fight = request.scene, request.moments[-1].fight
    secrecy = Secrecy(fight, request.players)
    title = secrecy.title(scene.name) if request.title is None else request.title
    lines = [f"# {escaped(title) or 'Fight'}", "", f"Rules: {escaped(scene.system.title)}."]
    lines[-1] += f" Seed: {request.moments[0].fight.seed}."
    if request.caption:
        lines += ["", escaped(request.caption)]
    in_turn = False
    for entry in log_entries(request.moments, shown=lambda then, told: Secrecy(then, request.players).events(told)):
        event, text = entry.head, escaped(entry.head.text)
        if event.kind == "round":
            lines += ["", f"## Round {event.amount}", ""]
            in_turn = False
            if text.rstrip(".") == f"Round {event.amount}":
                continue
        if event.kind == "end":
            lines += ["", f"**{text}**", ""]
            in_turn = False
        elif event.kind == "turn":
            lines.append(f"- {text}")
            in_turn = True
        else:
            then = Secrecy(request.moments[entry.first_moment].fight, request.players)
            indent, outcome = "  " * in_turn, escaped(then.text(entry.outcome))
            lines.append(f"{indent}- {_sentence(event)}" + (f" **{outcome}**" if outcome else ""))
            lines += [f"{indent}  - {_sentence(detail)}" for detail in entry.details]
    lines += ["", "## At the end" if fight.over else "## So far", ""]
    lines += ["| Fighter | Side | Health | State | Dealt | Taken | Overkill |", "|---|---|--:|---|--:|--:|--:|"]
    left_out = unseen(fight) if request.players else set()
    for me in fight.fighters:
        if me.id not in left_out:
            state = ["dead" if me.dead else "down"] if me.down else scene.rules.status(fight, me).conditions
            cells = (
                me.name,
                scene.sides[me.side],
                f"{me.hp}/{me.max_hp}",
                secrecy.text(", ".join(state)),
                me.dealt,
                me.taken,
                me.overkill or "",
            )
            lines.append(f"| {' | '.join(escaped(str(cell)) for cell in cells)} |")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"
