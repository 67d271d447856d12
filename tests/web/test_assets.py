"""What the server sends means the same as the page's sources."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from machiavelli.web.assets import Assets
from machiavelli.web.scripts import Scripts, UnpackableError, _parse, minified

FRONTEND = Path(__file__).parents[2] / "frontend"
MODULES = sorted(path.relative_to(FRONTEND).as_posix() for path in FRONTEND.rglob("*.js"))


def tokens(node):
    if node.type in ("string", "regex") or not node.children:
        return [] if node.type == "comment" else [(node.type, node.text)]
    return [node.type, *(token for child in node.children for token in tokens(child))]


def test_every_module_keeps_its_syntax_tree_when_it_is_minified():
    assert len(MODULES) > 50
    for name in MODULES:
        source = (FRONTEND / name).read_bytes()
        assert tokens(_parse(minified(source))) == tokens(_parse(source)), name


def test_every_module_of_the_page_can_be_served():
    assets = Assets(FRONTEND)
    for name in MODULES:
        assert not _parse(assets.find(name).body).has_error, name
    assert b"@license" in assets.find("js/main.js").body


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a = `\n// kept\n/** kept */\n`; // gone", "a=`\n// kept\n/** kept */\n`;"),
        (
            "h`<p> ${ a ? h`one, two // x` : '  ' } </p>`;",
            "h`<p> ${a?h`one, two // x`:'  '} </p>`;",
        ),
        ("h`${a} ${b}\\n ${c}`;", "h`${a} ${b}\\n ${c}`;"),
        ("x = /[/*] \\/\\/ '/.test(y) ;", "x=/[/*] \\/\\/ '/.test(y);"),
        ("a = b + +c - -d; return/* c */e;", "a=b+ +c- -d;return e;"),
        ("class A { static #x = 1; }", "class A{static #x=1;}"),
    ],
)
def test_only_comments_and_idle_space_are_dropped(source, expected):
    assert minified(source.encode()).decode() == expected


SMALL_PAGE = {
    "js/main.js": """
        import { count as next, where, Box, left } from "./a/state.js";
        console.log("main", next(), where.endsWith("/js/a/state.js"), new Box().size, left);
        import("./a/page.js").then((page) => page.open());""",
    "js/a/state.js": """
        let n = 0;
        export function count() { return ++n; }
        export const where = import.meta.url, { x: left } = { x: "L" };
        export class Box { size = 3; }""",
    "js/a/again.js": 'export { count as tick } from "./state.js";',
    "js/a/page.js": """
        import * as again from "./again.js";
        console.log("page", again.tick());
        export async function open() { (await import("../b/late.js")).run(); }""",
    "js/b/late.js": """
        import { count } from "../a/state.js";
        import { viaAddress } from "./other.js";
        export const run = () => console.log("late", count(), viaAddress());""",
    "js/b/other.js": 'export { count as viaAddress } from "../a/state.js";',
}


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_packed_modules_run_in_their_order_and_share_their_state_with_the_rest(tmp_path):
    sources = {name: text.encode() for name, text in SMALL_PAGE.items()}
    scripts = Scripts(sources, ["js/main.js", "js/a/page.js"])

    def output(folder, read):
        for name in sources:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(read(name))
        (folder / "package.json").write_text('{"type": "module"}')
        return subprocess.check_output(["node", folder / "js/main.js"], text=True)

    assert b"++n" not in scripts.served("js/a/state.js")
    expected = "main 1 true 3 L\npage 2\nlate 3 4\n"
    assert output(tmp_path / "plain", sources.get) == expected
    assert output(tmp_path / "served", scripts.served) == expected


@pytest.mark.parametrize(
    "source", ["export let a = 1;", "export default 1;", "export * from './m.js';", "import(a);"]
)
def test_what_a_pack_would_change_is_refused_by_name(source):
    with pytest.raises(UnpackableError, match=r"m\.js"):
        Scripts({"m.js": source.encode()}, ["m.js"]).served("m.js")


def test_files_are_joined_and_english_stands_in_for_a_missing_string(tmp_path):
    files = {
        "locales/en/a.json": '{"yes": "Yes", "no": "No!"}',
        "locales/it/a.json": '{"yes": "Sì"}',
        "locales/en/b.json": '{"new": "New"}',
        "css/a.css": '/* Why. */\na {\n  content: ", /*";\n}\n',
        "css/deep/b.css": "b {}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assets = Assets(tmp_path)
    strings = json.loads(assets.find("locales/it/a+b.json").body)
    assert strings == {"yes": "Sì", "no": "No!", "new": "New"}
    assert assets.find("css/deep.b+a+a.css").body == b'b{}a{content: ", /*";}'
    for missing in ("css/a+c.css", "css/a.json", "locales/it/c.json", "css/...locales.en.a.json"):
        assert assets.find(missing) is None


def test_the_offline_kit_has_what_the_server_would_send_in_one_language():
    assets = Assets(FRONTEND)
    files = json.loads(assets.find("offline/it.json").body)["files"]
    for name in ("js/main.js", "js/learn/hub.js", "css/learn/hub.css", "locales/it/learn.json"):
        assert files[name]["text"].encode() == assets.find(name).body
    assert "locales/en/learn.json" not in files
    assert assets.find("offline/xx.json") is None


def test_a_licence_in_a_line_comment_does_not_swallow_the_next_line():
    assert minified(b"// @license x\nlet a = 1;").splitlines() == [b"// @license x", b"let a=1;"]
