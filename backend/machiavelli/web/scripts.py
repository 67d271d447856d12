"""The page's modules as they are sent: without comments, and those of a first visit in one file.

Sent one by one, they would weigh twice as much and take ten round trips. The sources stay plain
ES modules with no build step. Packing relies on two things that Biome holds: no module imports
itself through others, and every statement ends with its semicolon.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_LITERALS = "[(comment) (string) (regex) (string_fragment) (escape_sequence)] @found"
_ADDRESSES = "[(call_expression function: (import)) (meta_property)] @found"
_NAMES = "[(identifier) (shorthand_property_identifier_pattern)] @found"
# Space matters only between two words, or two signs that would become one.
_IDLE_SPACE = re.compile(rb"((?<=[\w$])\s+(?=[\w$#])|(?<=[+-])\s+(?=[+-]))|\s+")
_ONCE = "const $$=(run,exports)=>()=>exports??=run();"

_Edit = tuple[int, int, str]


class UnpackableError(Exception):
    """A module uses a form of import or export that would not work in the pack."""


class Scripts:
    """The pack goes by the name of its first module, and holds all that `entries` import."""

    def __init__(self, sources: Mapping[str, bytes], entries: Sequence[str]) -> None:
        self._sources = sources
        self._main = entries[0]
        self._packed = {name: f"$${n}" for n, name in enumerate(self.closure(entries))}

    def closure(self, entries: Sequence[str]) -> list[str]:
        """These modules, and all that they import as they start."""
        names = list(entries)
        for name in names:
            for statement in _parse(self._sources[name]).children:
                source = statement.child_by_field_name("source")
                if source and (target := _target(name, source)) not in names:
                    names.append(target)
        return names

    def is_packed(self, name: str) -> bool:
        return name in self._packed

    def served(self, name: str) -> bytes:
        if name == self._main:
            text = self._pack()
        elif name in self._packed:
            text = self._stand_in(name)
        else:
            module = _Module(name, self._sources[name], self._packed, name)
            text = module.body + self._from_pack(name, module.borrowed)
        return minified(text.encode())

    def _pack(self) -> str:
        """Each module is a function that runs when it is first imported, as it would alone."""
        parts = [_ONCE]
        for name, getter in self._packed.items():
            module = _Module(name, self._sources[name], self._packed, self._main)
            exports = ",".join(
                offered if offered == value else f"{offered}:{value}"
                for offered, value in module.exports.items()
            )
            parts.append(f"export const {getter}=$$(()=>{{{module.body}\nreturn{{{exports}}}}});")
        return "".join(parts) + f"{self._packed[self._main]}();"

    def _stand_in(self, name: str) -> str:
        """A packed module at its own address, so that there is never a second copy of its state."""
        getter = self._packed[name]
        names = ",".join(_Module(name, self._sources[name], self._packed, self._main).exports)
        return f"export const{{{names}}}={getter}();" + self._from_pack(name, {getter})

    def _from_pack(self, name: str, getters: set[str]) -> str:
        path = _relative(self._main, name)
        return f'import{{{",".join(sorted(getters))}}}from"{path}";' if getters else ""


class _Module:
    """A module's text, rewritten for a place in the file `home`."""

    def __init__(self, name: str, source: bytes, packed: Mapping[str, str], home: str) -> None:
        self._name, self._packed, self._home = name, packed, home
        self.borrowed: set[str] = set()
        self.exports: dict[str, str] = {}
        tree = _parse(source)
        edits = [edit for node in _found(_ADDRESSES, tree) for edit in self._address(node)]
        for statement in tree.children:
            if statement.type == "import_statement":
                edits += self._import(statement)
            elif statement.type == "export_statement" and name in packed:
                edits += self._export(statement)
        for start, end, text in sorted(edits, reverse=True):
            source = source[:start] + text.encode() + source[end:]
        self.body = source.decode()

    def _borrow(self, specifier: Node) -> str | None:
        """The call that gives a module's exports, if that module is in the pack."""
        getter = self._packed.get(_target(self._name, specifier))
        if getter:
            self.borrowed.add(getter)
        return getter and f"{getter}()"

    def _import(self, statement: Node) -> Iterator[_Edit]:
        *clauses, source = statement.named_children
        if not (exports := self._borrow(source)):
            return
        if not clauses:
            yield _replace(statement, f"{exports};")
            return
        (names,) = clauses[0].named_children
        if names.type == "named_imports":
            binding = "{" + ",".join(":".join(_words(each)) for each in names.named_children) + "}"
        elif names.type == "namespace_import":
            (binding,) = _words(names)
        else:
            raise self._unpackable(statement)
        yield _replace(statement, f"const {binding}={exports};")

    def _export(self, statement: Node) -> Iterator[_Edit]:
        subject = statement.children[1]
        if subject.type == "export_clause":
            source = statement.child_by_field_name("source")
            owner = f"{self._borrow(source)}." if source else ""
            for words in map(_words, subject.named_children):
                self.exports[words[-1]] = owner + words[0]
            yield _replace(statement, "")
            return
        if subject.type == "lexical_declaration" and subject.children[0].type == "const":
            patterns = [declarator.children[0] for declarator in subject.named_children]
        elif name := subject.child_by_field_name("name"):
            patterns = [name]
        else:
            raise self._unpackable(statement)
        for pattern in patterns:
            self.exports |= {_text(name): _text(name) for name in _found(_NAMES, pattern)}
        yield statement.start_byte, subject.start_byte, ""

    def _address(self, node: Node) -> Iterator[_Edit]:
        """`import(…)` and `import.meta` are relative to the file, which may now be another."""
        if node.type == "meta_property":
            if _text(node) == "import.meta" and self._name != self._home:
                own = _relative(self._name, self._home)
                yield _replace(node, f'({{url:new URL("{own}",import.meta.url).href}})')
            return
        specifier = node.children[1].named_children[0]
        if specifier.type != "string":
            raise self._unpackable(node)
        if exports := self._borrow(specifier):
            yield _replace(node, f"(async()=>{exports})()")
        else:
            yield _replace(specifier, f'"{_relative(_target(self._name, specifier), self._home)}"')

    def _unpackable(self, node: Node) -> UnpackableError:
        return UnpackableError(f"{self._name}: {_text(node).splitlines()[0]}")


def minified(source: bytes) -> bytes:
    """The same tokens, without idle space, and with no comment but a licence."""
    pieces, code, position = [], b"", 0
    for node in _found(_LITERALS, _parse(source)):
        if node.start_byte < position:
            continue
        code += source[position : node.start_byte]
        text, position = source[node.start_byte : node.end_byte], node.end_byte
        if node.type == "comment" and b"@license" not in text:
            code += b" "
        else:
            # A line comment that is kept needs the end of its line.
            ending = b"\n" if node.type == "comment" else b""
            pieces += [_squeezed(code), text + ending]
            code = b""
    return b"".join([*pieces, _squeezed(code + source[position:])])


def _squeezed(code: bytes) -> bytes:
    return _IDLE_SPACE.sub(lambda space: b" " if space[1] else b"", code)


def _parse(source: bytes) -> Node:
    return Parser(_JAVASCRIPT).parse(source).root_node


@cache
def _query(pattern: str) -> Query:
    return Query(_JAVASCRIPT, pattern)


def _found(pattern: str, within: Node) -> list[Node]:
    nodes = QueryCursor(_query(pattern)).captures(within).get("found", [])
    return sorted(nodes, key=lambda node: node.start_byte)


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _words(node: Node) -> list[str]:
    return [_text(child) for child in node.named_children]


def _replace(node: Node, text: str) -> _Edit:
    return node.start_byte, node.end_byte, text


def _target(importer: str, specifier: Node) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), _text(specifier)[1:-1]))


def _relative(name: str, importer: str) -> str:
    path = posixpath.relpath(f"/{name}", posixpath.dirname(f"/{importer}"))
    return path if path.startswith(".") else f"./{path}"
