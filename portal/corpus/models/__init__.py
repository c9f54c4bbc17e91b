from portal.corpus.models import copies, lexicon
from portal.corpus.models.links import Anchor, Outlinks
from portal.corpus.models.pages import Change, Content, Page, PageText, Reach, Standing
from portal.corpus.models.repository import Arrival, Response

__all__ = [
    "Anchor",
    "Arrival",
    "Change",
    "Content",
    "Outlinks",
    "Page",
    "PageText",
    "Reach",
    "Response",
    "Standing",
    "copies",
    "lexicon",
]
