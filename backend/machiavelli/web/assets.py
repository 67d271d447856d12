"""The page's files, read and compressed once, and named by a hash of them all."""

import gzip
import hashlib
import mimetypes
import posixpath
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_ENTRY_MODULE = "js/main.js"
_HOME_MODULE = "js/pages/home.js"
_ROOM_MODULE = "js/pages/room.js"
_STATIC_IMPORT = re.compile(
    r"""^(?:import|export)\s(?:[^;"'()]*?\sfrom\s)?["'](\.[^"']+)["']""", re.M
)
_COMMENT_LINES = re.compile(rb"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)$", re.M)
# Not left to the system's table, which is wrong about some of these on some systems.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True)
class Asset:
    name: str
    body: bytes

    @cached_property
    def media_type(self) -> str:
        known = _MEDIA_TYPES.get(posixpath.splitext(self.name)[1])
        return known or mimetypes.guess_type(self.name)[0] or "text/plain"

    @cached_property
    def gzipped(self) -> bytes | None:
        """None for a file that is compressed already."""
        packed = gzip.compress(self.body, mtime=0)
        return packed if len(packed) < 0.9 * len(self.body) else None


def _read(name: str, path: Path) -> Asset:
    body = path.read_bytes()
    if name.startswith("js/"):
        # Comments are an eighth of the page's weight. Their lines stay, for stack traces.
        body = _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), body)
    return Asset(name, body)


class Assets:
    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        assets = [_read(path.relative_to(folder).as_posix(), path) for path in paths]
        self.files = {asset.name: asset for asset in assets}
        digest = hashlib.sha256()
        for asset in assets:
            digest.update(asset.name.encode() + b"\0" + asset.body)
        self.build = digest.hexdigest()[:12]
        self._filled: dict[tuple[str, str], Asset] = {}

    def filled_in(self, name: str, root: str) -> Asset:
        """A template, for an address from which the relative URL `root` leads to the top."""
        if (name, root) not in self._filled:
            static = f"static/{self.build}"
            preloads = (
                f'<link rel="modulepreload" href="{static}/{module}">'
                for module in self._modules(_HOME_MODULE if root == "./" else _ROOM_MODULE)
            )
            text = self.files[name].body.decode()
            for mark, value in (
                ("{{root}}", root),
                ("{{build}}", self.build),
                ("{{static}}", static),
                ("<!--preload-->", "".join(preloads)),
            ):
                text = text.replace(mark, value)
            self._filled[name, root] = Asset(name, text.encode())
        return self._filled[name, root]

    def _modules(self, page: str) -> list[str]:
        """All that the page imports at its start: listed, they load in one round trip."""
        modules = [_ENTRY_MODULE, page]
        for module in modules:
            for target in _STATIC_IMPORT.findall(self.files[module].body.decode()):
                name = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
                if name in self.files and name not in modules:
                    modules.append(name)
        return modules
