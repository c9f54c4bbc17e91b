"""A search's folders, and the one that is open.

Refining inside a folder must not sort the results anew, or the folder would change under its
visitor. So a folder's key ends with a mark for each refinement that it was made under, and any
other refinement only takes results out of it.
"""

from collections.abc import Collection, Iterable, Sequence
from zlib import crc32

from portal.search.folders import sorting, tree
from portal.search.ranking.reranking import Ranked
from portal.search.request import Refinement, SearchRequest
from portal.search.results import Folder

_MARK = "~"


def made_under(request: SearchRequest) -> tuple[Refinement, ...]:
    """The refinements of the search whose folders the request is about."""
    if not request.folder:
        return request.refinements
    marks = request.folder.split(_MARK)[1:]
    return tuple(it for it in request.refinements if _mark(it) in marks)


class Filing:
    def __init__(
        self,
        words: Iterable[str],
        results: Sequence[Ranked],
        refinements: Iterable[Refinement],
        kept: Collection[int],
    ) -> None:
        """Sort `results`, found under `refinements`, and show those whose ids are in `kept`."""
        self._results = results
        self._kept_urls = [it.page.address if it.page.page_id in kept else None for it in results]
        self._suffix = "".join(_MARK + mark for mark in sorted(set(map(_mark, refinements))))
        pages = [sorting.Result(it.page.domain, it.page.language, it.page.topics) for it in results]
        sorted_out = sorting.sort_into_folders(words, pages)
        other = tree.Folder("", tree.OTHER_KEY, sorted_out.other)
        self.folders = self._shown([*sorted_out.folders, other])
        self.related_terms = list(sorted_out.related)

    def trail(self, key: str) -> list[Folder]:
        """From the top level down to this folder. Empty if there is no such."""
        return _trail(self.folders, key.partition(_MARK)[0] + self._suffix)

    def results_in(self, folder: Folder) -> list[Ranked]:
        addresses = set(folder.urls)
        return [result for result in self._results if result.page.address in addresses]

    def _shown(self, folders: Iterable[tree.Folder]) -> list[Folder]:
        shown = []
        for folder in folders:
            if urls := [url for member in folder.members if (url := self._kept_urls[member])]:
                children = self._shown(folder.children)
                shown.append(Folder(folder.label, folder.key + self._suffix, urls, children))
        return shown


def _trail(folders: Iterable[Folder], key: str) -> list[Folder]:
    for folder in folders:
        if folder.key == key:
            return [folder]
        if below := _trail(folder.children, key):
            return [folder, *below]
    return []


def _mark(refinement: Refinement) -> str:
    named = f"{refinement.facet} {refinement.excluded} {refinement.value!a}"
    return f"{crc32(named.encode()) >> 12:05x}"
