"""A page's socket, with a plug that a test can pull."""

from playwright.sync_api import expect


class Line:
    """Made before the page opens its room."""

    def __init__(self, page):
        self.page = page
        self._down = False
        self._sockets = []
        page.route_web_socket("**/ws/*", self._opened)

    def _opened(self, socket):
        if self._down:
            socket.close()
        else:
            self._sockets += [socket, socket.connect_to_server()]

    def cut(self):
        self._down = True
        while self._sockets:
            self._sockets.pop().close()
        expect(self.page.locator(".game-head.offline")).to_be_visible()

    def mend(self):
        self._down = False
        self.page.evaluate("dispatchEvent(new Event('online'))")
        expect(self.page.locator(".game-head.offline")).to_have_count(0)
