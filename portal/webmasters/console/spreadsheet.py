"""Lists as CSV files in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.text import slugify

from portal.runtime import bulk

# Also after what another locale's spreadsheet takes for the end of a cell.
_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[ "]{0,20}+[=+\-@＝＋－＠])|^(?=\s)""")
# Text that would be turned into a number or a date: the queries `007` and `3/4`.
_FIGURES = re.compile(r"[\d\s.,:/eE%+-]*\d[\d\s%]*")
_LONGEST_FIGURE = 40
_DELIMITERS = {"fr": ";"}  # what a spreadsheet expects, where it is not the comma


def as_cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    if not isinstance(value, str):
        return value
    if len(value) <= _LONGEST_FIGURE and _FIGURES.fullmatch(value):
        return f"'{value}"
    return _FORMULA.sub(r"\1'", value)


def download(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    file_name = slugify(re.sub(r"\W", " ", name))[:100]
    return StreamingHttpResponse(
        _pieces(header, rows, translation.get_language()),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{file_name}.csv"'},
    )


def _pieces(
    header: Sequence[str], rows: Iterable[Sequence[object]], language: str | None
) -> Iterator[str]:
    def written(rows: Iterable[Sequence[object]]) -> str:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=_DELIMITERS.get(language or "", ","))
        writer.writerows(map(as_cell, row) for row in rows)
        return text.getvalue()

    with translation.override(language):  # the rows are made after the view has returned
        yield "\ufeff" + written([header])  # without the mark, Excel does not read UTF-8
        yield from map(written, bulk.chunks(rows, 1000))
