"""The page's files, named by a hash of them all, and made ready when they are first asked for."""

import base64
import gzip
import hashlib
import html
import json
import mimetypes
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from machiavelli.web.scripts import Scripts

# All that a friend needs between opening a link and the first play.
_PACKED = ("js/main.js", "js/pages/room.js")
_HOME_MODULE = "js/pages/home.js"
# `css/cards+learn.stage.css` is cards.css followed by learn/stage.css; so too for strings.
_JOINED = re.compile(r"(css|locales/\w+)/([\w.+-]+)(\.css|\.json)")
_KIT = re.compile(r"offline/([\w-]+)\.json")
_KEPT_OFFLINE = re.compile(r"(js|vendor|css|cards|icons)/.*\.(js|css|woff2|webp|svg)|too-old\.js")
_MARK = re.compile(r"\{\{(\w+)\}\}")
# Strings are matched only to be kept. Space goes where a brace, semicolon or comma makes it idle.
_IDLE_IN_CSS = re.compile(
    rb"""("(?:\\.|[^"])*"|'(?:\\.|[^'])*')|/\*.*?\*/\s*|\s*([{};,])\s*""", re.S
)
_KEPT_READY = 512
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


class Assets:
    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        self._sources = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        digest = hashlib.sha256()
        for name, body in self._sources.items():
            digest.update(name.encode() + b"\0" + body)
        self.build = digest.hexdigest()[:12]
        self.languages = sorted(path.name for path in (folder / "locales").glob("*/"))
        self._ready = lru_cache(_KEPT_READY)(self._made)

    def find(self, name: str) -> Asset | None:
        try:
            return self._ready(name)
        except KeyError:
            return None

    def filled_in(self, name: str, root: str, texts: Mapping[str, str] | None = None) -> Asset:
        """A template, for an address from which the relative URL `root` leads to the top."""
        static = f"static/{self.build}"
        marks = {"root": root, "build": self.build, "static": static}
        marks["languages"] = " ".join(self.languages)
        marks |= {mark: html.escape(text) for mark, text in (texts or {}).items()}
        template = self._sources[name].decode()
        if root == "./" and "<!--preload-->" in template:
            links = (f'<link rel="modulepreload" href="{static}/{each}">' for each in self._home)
            template = template.replace("<!--preload-->", "".join(links))
        return Asset(name, _MARK.sub(lambda mark: marks[mark[1]], template).encode())

    @cached_property
    def _scripts(self) -> Scripts:
        return Scripts(self._sources, _PACKED)

    @cached_property
    def _home(self) -> list[str]:
        """The home page's own modules: listed, they load in one round trip."""
        modules = self._scripts.closure([_HOME_MODULE])
        return [name for name in modules if not self._scripts.is_packed(name)]

    def _made(self, name: str) -> Asset:
        if joined := _JOINED.fullmatch(name):
            folder, stems, ending = joined.groups()
            parts = [stem.replace(".", "/") + ending for stem in dict.fromkeys(stems.split("+"))]
            body = self._styles(parts) if folder == "css" else self._strings(folder, parts)
            return Asset(name, body)
        if (kit := _KIT.fullmatch(name)) and kit[1] in self.languages:
            return Asset(name, self._kit(kit[1]))
        if name.endswith(".js"):
            return Asset(name, self._scripts.served(name))
        return Asset(name, self._sources[name])

    def _kit(self, language: str) -> bytes:
        """All that the page may ask for, in one language and one file, for the worker to keep."""
        scripts = self._scripts
        names = [
            name
            for name in filter(_KEPT_OFFLINE.fullmatch, self._sources)
            if name == _PACKED[0] or not scripts.is_packed(name)
        ]
        bundles = (name for name in self._sources if name.startswith("locales/en/"))
        names += (name.replace("/en/", f"/{language}/") for name in bundles)
        files = {}
        for name in names:
            asset = self._ready(name)
            if name.endswith((".webp", ".woff2")):
                content = {"base64": base64.b64encode(asset.body).decode()}
            else:
                content = {"text": asset.body.decode()}
            files[name] = {"type": asset.media_type, **content}
        kit = {"build": self.build, "language": language, "files": files}
        return json.dumps(kit, ensure_ascii=False).encode()

    def _styles(self, parts: list[str]) -> bytes:
        sheets = b"".join(self._sources[f"css/{part}"] for part in parts)
        return _IDLE_IN_CSS.sub(lambda found: found[1] or found[2] or b"", sheets)

    def _strings(self, folder: str, parts: list[str]) -> bytes:
        """English stands in for whatever a language lacks."""
        strings: dict[str, str] = {}
        for part in parts:
            strings |= json.loads(self._sources[f"locales/en/{part}"])
            strings |= json.loads(self._sources.get(f"{folder}/{part}", b"{}"))
        return json.dumps(strings, ensure_ascii=False, separators=(",", ":")).encode()
