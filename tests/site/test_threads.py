"""What a worker's threads share must be whole before the first request."""

import subprocess

from tests.server import SCRAWL

CHECK = """
import gc
from markdown_it.ruler import Ruler
from game.drawing.icons import _archive
from scrawl_site.server.workers import warm_up

warm_up()
rulers = [each for each in gc.get_objects() if isinstance(each, Ruler)]
print(len(rulers) > 0, sum(ruler.__cache__ is None for ruler in rulers), _archive.cache_info().currsize)
"""


def test_every_markdown_parser_is_ready_and_no_icon_file_is_open_when_serving_begins(tmp_path, monkeypatch):
    monkeypatch.setenv("SCRAWL_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    shell = subprocess.run([*SCRAWL, "shell", "-v0", "-c", CHECK], capture_output=True, text=True)
    assert shell.stdout.split() == ["True", "0", "0"], shell.stderr
