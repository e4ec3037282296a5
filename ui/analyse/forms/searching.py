"""What the forms of the searches share: each option of an answer can be applied."""

from __future__ import annotations

from functools import partial

from simulator.analysis import Result, with_changes
from simulator.files.building import build_scene
from simulator.schema import Data
from ui.analyse.forms.base import Form
from ui.analyse.parts import Link

_CHANGEABLE = ("fighters", "rules", "house_rules", "map")


class SearchForm(Form):
    """Its results list `options` in their first table."""

    def deeds(self, result: Result) -> list[Link]:
        first = [each for each in result.options[:1] if each["changes"]]
        return [(f"Apply “{each['label']}”", partial(self._apply_option, result, each)) for each in first]

    def row_deeds(self, result: Result) -> dict[str, list[Link | None]]:
        options = {each["label"]: each for each in result.options if each["changes"]}
        return {
            table.key: [
                ("Apply", partial(self._apply_option, result, options[row[0].text])) if row[0].text in options else None
                for row in table.rows
            ]
            for table in result.tables[:1]
        }

    def _apply_option(self, result: Result, option: Data) -> None:
        def changed(document: Data) -> Data:
            """An option takes the place of another that was applied, as the two were never measured together."""
            studied = build_scene(result.document)
            applied = (_changeable(with_changes(studied, each["changes"]).document) for each in result.options)
            start = studied if _changeable(document) in applied else build_scene(document)
            kept = {key: value for key, value in document.items() if key not in _CHANGEABLE}
            return kept | _changeable(with_changes(start, option["changes"]).document)

        self.apply(f"Apply “{option['label']}”", changed)


def _changeable(document: Data) -> Data:
    return {key: document[key] for key in _CHANGEABLE if key in document}
