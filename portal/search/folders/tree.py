"""What sorting gives back. A result is known by its position in the list that was sorted."""

from dataclasses import dataclass

OTHER_KEY = "other"  # kept free, for the address of the results that are in no folder


@dataclass(frozen=True, slots=True)
class Folder:
    label: str
    key: str  # names it in a URL; unique among all the folders of one search
    members: tuple[int, ...]  # best first, with those of its children
    children: tuple["Folder", ...] = ()


@dataclass(frozen=True, slots=True)
class Sorting:
    folders: tuple[Folder, ...] = ()
    other: tuple[int, ...] = ()  # in no folder; empty where there are no folders at all
    related: tuple[str, ...] = ()  # phrases that would narrow the query

    def trail(self, key: str) -> tuple[Folder, ...]:
        """The folders from the top down to the one with this key, or none if there is no such."""
        for folder in self.folders:
            if folder.key == key:
                return (folder,)
            for child in folder.children:
                if child.key == key:
                    return (folder, child)
        return ()
