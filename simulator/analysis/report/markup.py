"""Elements whose text and attributes are escaped unless they are markup already."""

from __future__ import annotations

from html import escape

COLOURS = 7


class Markup(str):
    """Text that is safe to put into a page as it is."""


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element. An attribute's trailing underscore is dropped, and its other underscores become hyphens."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(f"{value:.6g}" if isinstance(value, float) else str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inner = "".join(child if isinstance(child, Markup) else escape(str(child)) for child in children)
    return Markup(f"<{name}{written}>" if name == "meta" else f"<{name}{written}>{inner}</{name}>")


def colour(number: int) -> str:
    """The class that paints a side or a series; grey for -1."""
    return "plain" if number < 0 else f"c{number % COLOURS}"


def dot(number: int) -> Markup:
    """A swatch."""
    return tag("span", class_=f"dot {colour(number)}")
