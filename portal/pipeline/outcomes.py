"""What reading a response can come to."""

from dataclasses import dataclass, field

from portal.corpus.fingerprints import Fingerprint
from portal.corpus.links import LinkSet
from portal.corpus.pages import Version
from portal.extraction.document import Listing
from portal.frontier.models import State
from portal.spam.signals import Examination


@dataclass(slots=True)
class Leads:
    """Where a response points."""

    links: LinkSet | None = None
    pages: dict[str, bool] = field(default_factory=dict)  # whether each link is endorsed
    feeds: list[str] = field(default_factory=list)
    stylesheets: list[str] = field(default_factory=list)
    barren: bool = True


@dataclass(slots=True)
class Indexable:
    version: Version
    fingerprint: Fingerprint
    examination: Examination
    leads: Leads


@dataclass(slots=True)
class NoPage:
    """There is no page here, so one that was is removed."""

    state: State
    reason: str
    detail: str = ""
    leads: Leads = field(default_factory=Leads)


@dataclass(slots=True)
class Failure:
    """The visit told nothing, so a page that was here is kept."""

    reason: str
    detail: str = ""


@dataclass(slots=True)
class Unchanged:
    pass


@dataclass(slots=True)
class StyleSheet:
    css: str


Outcome = Indexable | NoPage | Failure | Unchanged | Listing | StyleSheet
