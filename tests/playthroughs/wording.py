"""The display classes as lines of a playthrough."""

from simulator.fight.display import Preview


def joined(*parts):
    return " · ".join(part.replace("\n", " · ") for part in parts if part)


def packed(texts, gap):
    """Short texts share a line."""
    lines = []
    for text in texts:
        if lines and len(lines[-1] + gap + text) <= 136:
            lines[-1] += gap + text
        else:
            lines.append(text)
    return lines


def place(cell, width):
    return f"{cell % width},{cell // width}"


def marks_text(marks, width):
    """Marks that differ only in their cell are listed together."""
    groups = {}
    for mark in sorted(marks, key=lambda mark: (mark.style, mark.cell, mark.to)):
        value = f"{mark.value:.4g}" if mark.value else ""
        about = ", ".join(dict.fromkeys(part for part in (mark.label, value, mark.note) if part))
        where = place(mark.cell, width) + (f"→{place(mark.to, width)}" if mark.to >= 0 else "")
        groups.setdefault(f"{mark.style} ({about})" if about else mark.style, []).append(where)
    return [f"{name} {' '.join(cells)}" for name, cells in groups.items()]


def odds_text(odds):
    parts = [f"{name} {figure}" for name, figure in odds.figures]
    for name, chances, lethal in (("damage", odds.damage, odds.lethal), ("back", odds.damage_back, odds.lethal_back)):
        if amounts := [amount for amount, chance in chances if amount and chance]:
            spread = f"{min(amounts)}–{max(amounts)}" if len(amounts) > 1 else amounts[0]
            parts.append(f"{name} {spread} of {lethal}")
    return ", ".join(parts)


def preview_parts(preview, width):
    odds = odds_text(preview.odds) if preview.odds else ""
    return [part for part in (odds, "; ".join(preview.modifiers), *marks_text(preview.marks, width)) if part]


def option_texts(option, width):
    """What an option does, and its odds. Which option a bot likes best is left out."""
    if option.refusal:
        return f"REFUSED: {option.refusal}", ""
    preview = option.preview or Preview()
    odds = joined(odds_text(preview.odds) if preview.odds else "", "; ".join(preview.modifiers))
    return joined(option.detail, *marks_text(preview.marks, width)), odds


def offer_text(offer):
    return joined(
        f"{offer.group} / {offer.label}" if offer.group else offer.label,
        offer.detail,
        offer.aim and f"needs {offer.aim}",
        offer.amount_label and f"{offer.amount_label}: up to {offer.amount_most}",
        offer.text_label and f"asks “{offer.text_label}”",
        offer.refusal and f"REFUSED: {offer.refusal}",
    )


def fighter_facts(fighter, status, width):
    """What the roster shows, by name. A fact that does not apply is absent."""
    facts = {
        "HP": str(fighter.hp),
        "at": place(fighter.cell, width),
        "state": "dead" if fighter.dead else "down" if fighter.down else "",
        "gear": status.gear,
        "conditions": ", ".join(status.conditions),
        "badge": status.badge,
        "note": status.note,
        **dict(status.details),
    }
    return {name: text for name, text in facts.items() if text}
