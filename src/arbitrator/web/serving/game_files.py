"""Finds the static files of the installed games."""

from django.contrib.staticfiles.finders import FileSystemFinder
from django.core.files.storage import FileSystemStorage

from ..game_pages import installed_pages


class GameFilesFinder(FileSystemFinder):
    """Serves each folder's `static` under its name. `STATICFILES_DIRS` cannot list them, as a
    game's pages can be imported only once the settings have been read."""

    def __init__(self) -> None:
        folders = dict(folder for pages in installed_pages() for folder in pages.folders.items())
        self.locations = [(name, str(folder / "static")) for name, folder in folders.items()]
        self.storages = {}
        for name, root in self.locations:
            self.storages[root] = FileSystemStorage(root)
            self.storages[root].prefix = name
