"""The folders as the tiles of a treemap."""

from typing import NamedTuple

from portal.corpus.models import Page
from portal.net.urls import id_of
from portal.search.folders.treemap import Rectangle, squarify
from portal.search.results import Folder

# Tiles are laid out on a canvas of about the size that a desktop shows, then given in percent, so
# that the map stretches to any width while its words keep their size.
WIDTH, HEIGHT = 720, 540
TITLE_HEIGHT = 42  # kept free above sub-folders
PADDING = 6
LEAST_ROOM = 90  # a tile with less room than this, across or down, shows no sub-folders
SAMPLES = 5  # titles of its best results that a tile shows, as far as they fit


class Tile(NamedTuple):
    folder: Folder
    box: dict[str, str]  # SVG's x, y, width and height
    children: list["Tile"]


def tiles(folders: list[Folder]) -> list[Tile]:
    places = squarify([folder.count for folder in folders], Rectangle(0, 0, WIDTH, HEIGHT))
    return [
        Tile(folder, _box(place), _inner_tiles(folder, place))
        for folder, place in zip(folders, places, strict=True)
    ]


def sample_titles(folders: list[Folder]) -> dict[str, list[str]]:
    """For each folder's key, a taste of what it holds."""
    every = [each for folder in folders for each in (folder, *folder.children)]
    ids = {folder.key: [id_of(url) for url in folder.urls[:SAMPLES]] for folder in every}
    pages = Page.objects.filter(pk__among={page_id for some in ids.values() for page_id in some})
    titles = dict(pages.exclude(title="").values_list("pk", "title"))
    return {key: [titles[each] for each in some if each in titles] for key, some in ids.items()}


def _inner_tiles(parent: Folder, place: Rectangle) -> list[Tile]:
    room = Rectangle(
        place.x + PADDING,
        place.y + TITLE_HEIGHT,
        place.width - 2 * PADDING,
        place.height - TITLE_HEIGHT - PADDING,
    )
    if not parent.children or min(room.width, room.height) < LEAST_ROOM:
        return []
    sizes = [child.count for child in parent.children]
    if loose := parent.count - sum(sizes):
        sizes.append(loose)  # in no sub-folder: their share stays bare
    places = squarify(sizes, room)
    return [Tile(child, _box(at), []) for child, at in zip(parent.children, places, strict=False)]


def _box(place: Rectangle) -> dict[str, str]:
    return {
        "x": f"{place.x / WIDTH:.2%}",
        "y": f"{place.y / HEIGHT:.2%}",
        "width": f"{place.width / WIDTH:.2%}",
        "height": f"{place.height / HEIGHT:.2%}",
    }
