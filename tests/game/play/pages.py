"""Reading and playing the play page as a browser without JavaScript would."""

import re
from html import unescape


class Page:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.html = client.get(url).content.decode()

    @property
    def scene(self):
        return re.search(r'data-scene="(\w+)"', self.html)[1]

    @property
    def revision(self):
        return re.search(r'name="revision" value="(\d+)"', self.html)[1]

    @property
    def moves(self):
        return [unescape(move) for move in re.findall(r'<button name="move" value="([^"]+)"', self.html)]

    @property
    def stage(self):
        """Without its CSRF token and ticket, which change with every request."""
        stage = re.search(r'<form id="stage".*?</form>', self.html, re.DOTALL)[0]
        return re.sub(r'name="(csrfmiddlewaretoken|ticket)" value="\w+"', "", stage)

    @property
    def sheet(self):
        """Without its hidden fields."""
        return re.search(r'<form id="sheet".*?(<div id="sheet-hero".*?)</form>', self.html, re.DOTALL)[1]

    def post(self, **fields):
        return self.client.post(self.url, {"revision": self.revision, **fields})

    def play(self, move):
        return self._next(self.post(move=move))

    def undo(self):
        return self._next(self.post(undo=""))

    def _next(self, response):
        assert response.status_code == 302, response.content.decode()
        return Page(self.client, self.url)


def open_page(client, loaded):
    return Page(client, loaded.campaign.get_absolute_url())
