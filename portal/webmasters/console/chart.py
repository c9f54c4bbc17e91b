"""The geometry of a chart of stacked bars, one for each day. A template draws it as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import NamedTuple

from django.utils.formats import date_format


class Series(NamedTuple):
    key: str
    label: str
    values: Sequence[int]


class Block(NamedTuple):
    series: Series
    column: int
    top: float  # this and the next in percent of the chart's height, from its top
    height: float


@dataclass
class Chart:
    days: Sequence[date]
    series: Sequence[Series]  # from the bottom up

    @classmethod
    def of(
        cls, days: Sequence[date], labels: Mapping[str, str], counts: Mapping[tuple[str, date], int]
    ) -> "Chart":
        series = (
            Series(key, label, [counts.get((key, day), 0) for day in days])
            for key, label in labels.items()
        )
        return cls(days, [one for one in series if any(one.values)])

    def label(self, column: int) -> str:
        return date_format(self.days[column], "j F")

    @property
    def ceiling(self) -> int:
        """A round number, with a whole half, that no bar passes."""
        highest = max(map(sum, zip(*(one.values for one in self.series), strict=True)), default=0)
        rounds = (digit * 10**power for power in count() for digit in (2, 4, 6, 8, 10))
        return next(number for number in rounds if number >= highest)

    @property
    def blocks(self) -> list[Block]:
        scale, tops, blocks = 100 / self.ceiling, [100.0] * len(self.days), []
        for series in self.series:
            for column, value in enumerate(series.values):
                if value:
                    tops[column] -= value * scale
                    blocks.append(Block(series, column, tops[column], value * scale))
        return blocks
