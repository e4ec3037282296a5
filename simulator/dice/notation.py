# not compiled
"""Reads dice as players type them. docs/dice.md describes the notation."""

from __future__ import annotations

import re
import unicodedata
from typing import Final

from simulator.dice.doubts import about_difference, about_quotient, about_range, about_whole
from simulator.dice.faces import Faces, Span
from simulator.dice.pool import Pool
from simulator.dice.terms import Binary, Number, Term, total
from simulator.errors import InputError
from simulator.limits import MAX_DICE, MAX_NESTING
from simulator.wording import shortened

MAX_LENGTH: Final = 10_000
MAX_SIDES: Final = 1_000_000
MAX_VALUE: Final = 10**12

_SIGNS: Final = str.maketrans("−–—‐‑‒﹣×✕✖·⋅∙xх÷⁄∕【】", "-------********///[]")
_LABEL: Final = re.compile(r"\[[^\[\]]*\]")
_DICE: Final = re.compile(r"(?:([0-9]+) *)?[dwtkдк] *([0-9]+|%|f(?![a-ce-jln-qs-z]))")
_NO_SIDES: Final = re.compile(r"(?:[0-9]+ *)?[dwtkдк](?![^\W\d])")
_NUMBER: Final = re.compile(r"[0-9]+")
_FRACTION: Final = re.compile(r"[0-9]?[.,][0-9]")
_DOUBTFUL: Final = re.compile("[-/－／]")
_RANGE: Final = re.compile(r"\+? *([0-9]+) *- *([0-9]+)(?= *(?:[-+*/)]|$))")
_EXPLODE: Final = re.compile(r" *!!?")
# A word such as "radiant" is no reroll, and the x of "max" has become a times sign.
_REROLL: Final = re.compile(r" *(r[ro]?)(?=k|d[hl0-9]|m[ia]|r|[^a-z]|$)(?: *([<>]=?|=[<>=]?|[≤≥])? *([0-9]+))?")
_BOUND: Final = re.compile(r" *(min?|ma\*?) *([0-9]+)")
# A lone k or d must touch the dice, or "2d6 d4" would drop four dice.
_KEEP: Final = re.compile(r"(?: *(kh|kl|dh|dl)|(k|d(?=[0-9])))(?: *([0-9]+))?")


def read(text: str) -> Term:
    """The tree for `text`, or an InputError that gives the cause."""
    return _Reader(text).whole()


def ambiguity(text: str) -> str:
    """The question to ask about dice that can be read, but hardly as they were meant. Otherwise an empty string."""
    if not _DOUBTFUL.search(text.translate(_SIGNS)):
        return ""
    try:
        reader = _Reader(text)
        reader.whole()
    except InputError:
        return ""
    return f'"{reader.shown()}" {reader.doubt}' if reader.doubt else ""


def _plain(character: str) -> str:
    """The ASCII twin of a full-width character, space or digit. Superscripts stay, so that 2d6² is not 2d62."""
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf":
        return ""
    return unicodedata.normalize("NFKC", character) if "！" <= character <= "～" else character


class _Reader:
    def __init__(self, typed: str) -> None:
        if len(typed) > MAX_LENGTH:
            raise InputError(f"the dice expression is longer than {MAX_LENGTH:,} characters")
        self.typed = " ".join(typed.split())
        text = "".join([_plain(character) for character in typed]).lower().translate(_SIGNS)
        self.text = " ".join(_LABEL.sub(" ", text).split())
        self.position = 0
        self.dice = 0
        self.doubt = ""

    def shown(self) -> str:
        return shortened(self.typed, 40)

    def refusal(self, cause: str) -> InputError:
        return InputError(f'cannot read the dice "{self.shown()}": {cause}')

    def peek(self) -> str:
        if self.text.startswith(" ", self.position):
            self.position += 1
        return self.text[self.position : self.position + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def whole(self) -> Term:
        if not self.text:
            raise InputError("the dice expression is empty; write something like 2d6+3")
        if _FRACTION.search(self.text):
            raise self.refusal("only whole numbers are allowed")
        term = self.sum(0)
        if self.peek():
            raise self.unexpected()
        self.doubt = self.doubt or about_whole(term)
        return term

    def unexpected(self) -> InputError:
        found = self.peek()
        rest = self.text[self.position : self.position + 12]
        if found == ")":
            return self.refusal("a closing bracket has no opening one")
        if found == "[":
            return self.refusal("a label's square bracket is not closed")
        if found == "(" or _NUMBER.match(rest) or _DICE.match(rest):
            return self.refusal(f'an operator such as + is missing before "{rest}"')
        if _REROLL.match(rest) or _BOUND.match(rest):
            return self.refusal("a reroll, minimum or maximum goes straight after its dice, as in 2d6min2+3")
        if found in "<>=≤≥":
            return self.refusal(f'"{found}" belongs between a reroll and a number, as in 2d6ro<3')
        hint = "; a label goes in square brackets, as in 1d8 [fire]" if rest[:3].isalpha() else ""
        return self.refusal(f'"{rest}" is not dice notation{hint}')

    def sum(self, depth: int) -> Term:
        parts: list[tuple[int, Term]] = []
        self.peek()
        ends = _RANGE.match(self.text, self.position)
        if ends:
            self.doubt = self.doubt or about_range(self.number(ends[1]), self.number(ends[2]))
        while not parts or self.peek() in ("+", "-"):
            sign = 1
            if parts:
                sign = 1 if self.peek() == "+" else -1
                self.position += 1
            parts.append((sign, self.product(depth)))
        if len(parts) == 2 and parts[1][0] < 0:
            self.doubt = self.doubt or about_difference(parts[0][1], parts[1][1])
        return self.bounded(total(parts))

    def product(self, depth: int) -> Term:
        term = self.signed(depth)
        while self.peek() in ("*", "/"):
            divides = self.peek() == "/"
            self.position += 1
            depth += 1
            right = self.signed(depth)
            if divides and right.low <= 0 <= right.high:
                raise self.refusal("it divides by zero" if right.size == 1 else "it could divide by zero")
            if divides:
                self.doubt = self.doubt or about_quotient(term, right)
            term = self.bounded(Binary(term, right, divides))
            if not term.first_sides:
                term = Number(term.low)
        return term

    def signed(self, depth: int) -> Term:
        if depth > MAX_NESTING:
            raise self.refusal(f"it is nested more than {MAX_NESTING} deep")
        sign = 1
        if self.peek() in ("+", "-"):
            sign = 1 if self.peek() == "+" else -1
            self.position += 1
        return total([(sign, self.atom(depth))])

    def atom(self, depth: int) -> Term:
        found = self.peek()
        if found == "(":
            self.position += 1
            term = self.sum(depth + 1)
            if self.peek() != ")":
                raise self.unexpected() if self.peek() else self.refusal("a bracket is not closed")
            self.position += 1
            return term
        dice = self.take(_DICE)
        if dice:
            return self.pool(self.number(dice[1] or "1"), dice[2])
        if self.take(_NO_SIDES):
            raise self.refusal("a die needs a positive number of sides, as in d6")
        digits = self.take(_NUMBER)
        if digits:
            return Number(self.number(digits[0]))
        if not found:
            raise self.refusal("a number or dice are missing at the end")
        if found in "+-*/)":
            raise self.refusal(f'a number or dice are missing before "{found}"')
        raise self.unexpected()

    def pool(self, count: int, kind: str) -> Term:
        sides = 100 if kind in ("%", "00") else 3 if kind == "f" else self.number(kind)
        self.dice += count
        if count < 1:
            raise self.refusal("it must roll at least one die")
        if self.dice > MAX_DICE:
            raise self.refusal(f"it rolls more than {MAX_DICE:,} dice")
        if not 1 <= sides <= MAX_SIDES:
            raise self.refusal(f"a die needs from 1 to {MAX_SIDES:,} sides")
        changes: list[re.Match[str]] = []
        choice: re.Match[str] | None = None
        explodes = False
        start = -1
        while start < self.position:
            start = self.position
            explodes = explodes or self.take(_EXPLODE) is not None
            choice = choice or self.take(_KEEP)
            change = self.take(_REROLL) or self.take(_BOUND)
            if change:
                changes.append(change)
        if kind == "f" and (explodes or changes):
            raise self.refusal("Fudge dice do not explode" if explodes else "Fudge dice take no reroll or minimum")
        faces = self.faces(sides, changes)
        if explodes and faces.low() == sides:
            raise self.refusal(f"a d{sides}{faces.text()} would explode for ever")
        if explodes and faces.high() < sides:
            raise self.refusal(f"it can never count as {sides}, so it cannot explode")
        keep, highest = count, True
        if choice:
            word = choice[1] or choice[2]
            named = self.number(choice[3] or "1")
            keep = named if word[0] == "k" else count - named
            highest = word not in ("kl", "dh")
            if keep > count:
                raise self.refusal(f"it keeps {keep} dice but rolls only {count}")
            if keep < 1:
                raise self.refusal("it keeps none of its dice")
        return Pool(count, sides, keep, highest, explodes, kind == "f", faces)

    def faces(self, sides: int, changes: list[re.Match[str]]) -> Faces:
        rerolled: list[Span] = []
        once, least, most = False, 1, sides
        for change in changes:
            word = change[1]
            if word.startswith("mi"):
                least = max(least, self.number(change[2]))
            elif word.startswith("ma"):
                most = min(most, self.number(change[2]))
            elif rerolled and once != (word == "ro"):
                raise self.refusal("the same dice cannot be rerolled both once (ro) and repeatedly (r)")
            else:
                once = word == "ro"
                rerolled.append(self.span(sides, change[2] or "=", self.number(change[3] or "1")))
        if least > sides:
            raise self.refusal(f"a minimum is for each die, and a d{sides} shows at most {sides}")
        if most < least:
            raise self.refusal(f"the maximum of each die must be at least {least}")
        faces = Faces(sides, rerolled, once, least, most)
        if not faces.total:
            raise self.refusal(f"every face of a d{sides} would be rerolled for ever")
        return faces

    def span(self, sides: int, comparison: str, face: int) -> Span:
        strict = 1 if comparison in ("<", ">") else 0
        first = 1 if "<" in comparison or comparison == "≤" else max(1, face + strict)
        last = sides if ">" in comparison or comparison == "≥" else min(sides, face - strict)
        if first > last:
            hint = f"; {comparison}{face} leaves out {face} itself" if strict and 1 <= face <= sides else ""
            raise self.refusal(f"no face of a d{sides} would be rerolled{hint}")
        return first, last

    def number(self, digits: str) -> int:
        digits = digits.lstrip("0") or "0"
        if len(digits) > len(str(MAX_VALUE)):
            raise self.refusal(f"a number is larger than {MAX_VALUE:,}")
        return int(digits)

    def bounded(self, term: Term) -> Term:
        if max(term.high, -term.low) > MAX_VALUE:
            raise self.refusal(f"its value can pass {MAX_VALUE:,}")
        return term
