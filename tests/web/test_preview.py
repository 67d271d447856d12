"""What a chat app reads from a table's link."""

from html.parser import HTMLParser


class Head(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.meta = [], {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if "property" in (found := dict(attributes)):
            self.meta[found["property"]] = found["content"]


def open_table(server, **body):
    return server.http.post("/api/rooms", json={"name": "Ada", **body}).raise_for_status().json()


def test_a_preview_has_the_title_as_text_and_a_picture(server):
    title = '"></title><script>{{build}} & \\1 è'
    room = open_table(server, title=title)["room"]
    plain = Head(server.http.get("/r/nosuchroom").text)
    assert plain.meta["og:title"] == "Machiavelli"
    for path in (room, f"{room}/", f"{room.upper()})."):
        head = Head(server.http.get(f"/r/{path}").text)
        assert head.meta["og:title"] == title
        assert head.tags == plain.tags
    assert head.meta["og:image"].startswith(f"{server.url}/static/")
    assert server.http.get(head.meta["og:image"]).headers["content-type"] == "image/jpeg"


def test_a_preview_tells_nothing_but_the_title(server, begin):
    ada, _ = begin(server, "7C 2S", "2D 3D")
    assert server.http.get(f"/r/{ada.room}").text == server.http.get("/r/nosuchroom").text
