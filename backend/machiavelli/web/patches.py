"""States as frames: whole, or as what changed. It knows JSON, and nothing of the game.

The change of a value is one of:

    {key: change}       of an object, or by index of a list; an index past the end adds an item
    []                  the key is gone
    [value]             a new value; one that is no object or list may come bare
    [dropped, items]    a list loses so many at its start, and gains these at its end
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress, count
from operator import is_not, ne
from typing import Any, TypeAlias

import orjson

Part: TypeAlias = Mapping[str, Any]

_BARE = frozenset({str, int, float, bool, type(None)})
_LISTS = frozenset({list, tuple})
_ABSENT = object()


def changes(old: Part, new: Part) -> dict[str, Any]:
    """Values are compared as Python does, so no field may hold both numbers and booleans."""
    found: dict[str, Any] = {}
    if [*old] == [*new]:
        # Most values are the very same object, which this finds out without a Python loop.
        suspects: Iterable[str] = compress(new, map(is_not, old.values(), new.values()))
    else:
        suspects = new
        found = dict.fromkeys(old.keys() - new.keys(), ())
    for key in suspects:
        if (before := old.get(key, _ABSENT)) != (value := new[key]):
            found[key] = value if type(value) in _BARE else _change(before, value)
    return found


def _change(old: Any, new: Any) -> Any:
    if type(new) is dict:
        return changes(old, new) if type(old) is dict else [new]
    if not (type(old) in _LISTS and type(new) in _LISTS and old and new):
        return [new]
    if new[0] in old:
        dropped = old.index(new[0])
        kept = len(old) - dropped
        if old[dropped:] == new[:kept]:
            return [dropped, new[kept:]]
    if len(new) < len(old) or type(new[0]) in _BARE:
        return [new]
    old = [*old, *[_ABSENT] * (len(new) - len(old))]
    return {str(at): _change(old[at], new[at]) for at in compress(count(), map(ne, old, new))}


class _LastAnswer:
    """A room hands the same objects to each of its sockets in turn, so one answer serves all."""

    def __init__(self, work: Callable[[Part, Part], bytes]) -> None:
        self._work = work
        self._old: Part | None = None
        self._new: Part | None = None
        self._answer = b""

    def of(self, old: Part, new: Part) -> bytes:
        if old is not self._old or new is not self._new:
            self._old, self._new, self._answer = old, new, self._work(old, new)
        return self._answer


def _changed_members(old: Part, new: Part) -> bytes:
    """Without braces, so that two parts can be joined."""
    return orjson.dumps(changes(old, new))[1:-1]


_NOTHING: Part = {}
_shared_whole = _LastAnswer(lambda _, new: orjson.dumps(new)[1:-1])
_shared_changes = _LastAnswer(_changed_members)


class StateWriter:
    """Of one socket. A state comes in two parts: what all see, and what only this socket does."""

    __slots__ = ("_count", "_own", "_patches", "_shared")

    def __init__(self, *, patches: bool) -> None:
        self._patches = patches
        self._count = 0
        self._shared = self._own = _NOTHING

    def frame(self, shared: Part, own: Part) -> bytes:
        if self._shared is _NOTHING:
            frame = b"{%s,%s" % (_shared_whole.of(_NOTHING, shared), orjson.dumps(own)[1:])
        else:
            members = _shared_changes.of(self._shared, shared)
            if own is not self._own and own != self._own:
                mine = _changed_members(self._own, own)
                members = b"%s,%s" % (members, mine) if members else mine
            self._count += 1
            frame = b'{"type":"patch","n":%d,"changes":{%s}}' % (self._count, members)
        if self._patches:
            self._shared, self._own = shared, own
        return frame
