"""What a metric gives. docs/plugins/metrics.md says what each member means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from .messages import Message, Phrase, misuse
from .records import Json


class Figure:
    """A sum of numerators over a sum of denominators."""

    def __init__(self, id: str, label: str | Phrase = "", definition: str | Phrase = "", *,
                 unit: Literal["rate", "share", "number", "count"] = "number",
                 higher_is_better: bool = True, **more: object) -> None:
        self.id = id
        self.unit = unit
        self._members = {"id": id, "label": Phrase.of(label or id), "unit": unit,
                         "definition": Phrase.of(definition),
                         "higher_is_better": higher_is_better, **more}

    def as_json(self) -> Json:
        return self._members


class Tally:
    """One record's part of each figure. A record that adds to none is not counted."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        self._figures = figures
        self.ratios: dict[str, tuple[float, float]] = {}
        self.facets: list[str] = []
        self.question_type = ""

    def add(self, figure: str, numerator: float, denominator: float = 1) -> None:
        """`True` counts as 1."""
        above, below = self.ratios.get(figure, (0, 0))
        self.ratios[figure] = (above + numerator, below + denominator)

    def add_facet(self, facet: str) -> None:
        """Says something of the record that a column's `evidence` can ask for."""
        self.facets.append(facet)

    def in_order(self) -> list[tuple[float, float]]:
        rest = self.ratios.copy()
        ratios = [rest.pop(figure.id, (0, 0)) for figure in self._figures]
        for unknown in rest:
            raise misuse(Message("sdk.no_figure", "the metric declares no figure {}", unknown))
        return ratios


class Column:
    def __init__(self, id: str, label: str | Phrase = "", *,
                 unit: Literal["text", "link", "rate", "share", "number", "count"] = "text",
                 **more: object) -> None:
        self._members = {"id": id, "label": Phrase.of(label or id), "unit": unit, **more}

    def as_json(self) -> Json:
        return self._members


class Table:
    """Each row has one cell for each column. An unknown value is None."""

    def __init__(self, id: str, title: str | Phrase, columns: Sequence[Column],
                 rows: Sequence[Sequence[object]], **more: object) -> None:
        self._members = {"id": id, "title": Phrase.of(title), "columns": columns, "rows": rows,
                         **more}

    def as_json(self) -> Json:
        return self._members


@dataclass
class Findings:
    """What a metric has to say beyond its figures."""

    tables: list[Table] = field(default_factory=list)
    notices: list[str | Phrase] = field(default_factory=list)
    gist: str | Phrase = ""
    values: Json | None = None
    """`{total, by_platform}` for metrics.json, where the results are no ratios of sums."""
    key_findings: list[str | Phrase] = field(default_factory=list)
    alerts: list[Json] = field(default_factory=list)
    """Each is `{kind, key, text}`, and may have `quote` and `details`."""
    events: list[Json] = field(default_factory=list)
    """Each is `{date, label}`."""
    memo: Json | None = None
