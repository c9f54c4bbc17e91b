"""The folders as the tiles of a treemap."""

from collections.abc import Sequence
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

Box = dict[str, str]  # SVG's x, y, width and height


class Tile(NamedTuple):
    folder: Folder
    box: Box
    children: Sequence["Tile"] = ()
    spare: Box | None = None  # the share of the results that are in none of its children


def tiles(folders: list[Folder]) -> list[Tile]:
    places = squarify([folder.count for folder in folders], Rectangle(0, 0, WIDTH, HEIGHT))
    return list(map(_tile, folders, places))


def sample_titles(folders: list[Folder]) -> dict[str, list[str]]:
    """For each folder's key, a taste of what it holds."""
    every = [each for folder in folders for each in (folder, *folder.children)]
    ids = {folder.key: [id_of(url) for url in folder.urls[:SAMPLES]] for folder in every}
    pages = Page.objects.filter(pk__among={page_id for some in ids.values() for page_id in some})
    titles = dict(pages.exclude(title="").values_list("pk", "title"))
    return {key: [titles[each] for each in some if each in titles] for key, some in ids.items()}


def _tile(folder: Folder, place: Rectangle) -> Tile:
    room = Rectangle(
        place.x + PADDING,
        place.y + TITLE_HEIGHT,
        place.width - 2 * PADDING,
        place.height - TITLE_HEIGHT - PADDING,
    )
    if not folder.children or min(room.width, room.height) < LEAST_ROOM:
        return Tile(folder, _box(place))
    sizes = [child.count for child in folder.children]
    if loose := folder.count - sum(sizes):
        sizes.append(loose)
    boxes = [_box(inner) for inner in squarify(sizes, room)]
    children = list(map(Tile, folder.children, boxes))
    return Tile(folder, _box(place), children, boxes[-1] if loose else None)


def _box(place: Rectangle) -> Box:
    return {
        "x": f"{place.x / WIDTH:.2%}",
        "y": f"{place.y / HEIGHT:.2%}",
        "width": f"{place.width / WIDTH:.2%}",
        "height": f"{place.height / HEIGHT:.2%}",
    }
