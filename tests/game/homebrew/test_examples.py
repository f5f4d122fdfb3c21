import re
from html import unescape

from game.homebrew.models import Piece
from tests.game.homebrew.pages import IMPORT, bring


def test_every_example_on_the_import_page_imports(signed_in):
    for example in re.findall(r"<pre>(.*?)</pre>", signed_in.get(IMPORT).text, re.DOTALL):
        before = Piece.objects.count()
        bring(signed_in, unescape(example))
        assert Piece.objects.count() > before, example
    assert {piece.kind for piece in Piece.objects.all()} >= {"table", "monster", "map"}
