from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.corpus.models import Page, Response, Standing
from portal.extraction.archives import write_warc
from portal.extraction.document import Record
from portal.operations import command
from portal.runtime import bulk


class Command(command.PortalCommand):
    help = "Write the stored pages, banned ones excepted, as a WARC file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="compressed if it ends in .gz")

    def handle(self, file: Path, **options: Any) -> None:
        # Under another name until it is whole, so that a failure spares an earlier export.
        draft = file.with_name(f".draft-{file.name}")
        try:
            count = write_warc(draft, _records())
            draft.replace(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        finally:
            draft.unlink(missing_ok=True)
        self.say(f"Wrote {count:,} pages to {file}.")


def _records() -> Iterator[Record]:
    pages = Page.objects.exclude(standing=Standing.BANNED)
    for chunk in bulk.chunks(pages.values_list("pk", flat=True).iterator(), 100):
        rows = list(pages.filter(pk__among=chunk).values_list("response", "address", "crawled_at"))
        responses = Response.objects.in_bulk([row[0] for row in rows])
        for response_id, address, crawled_at in rows:
            if response := responses.get(response_id):
                yield Record(address, crawled_at, response.status, response.headers, response.body)
