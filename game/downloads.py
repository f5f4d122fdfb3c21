"""Files that a player takes away. Each arrives whole, or is seen to fail."""

import gzip
import re
import shutil
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse, HttpRequest
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header

Writer = Callable[[IO[bytes]], None]

# With four bytes to a letter, this still leaves room in 255.
_LONGEST_STEM = 60
_BLOCK = 64_000


def download(request: HttpRequest, write: Writer, content_type: str, name: str) -> FileResponse:
    response = whole(request, write, content_type)
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def whole(request: HttpRequest, write: Writer, content_type: str) -> FileResponse:
    """Written to disk before a byte is sent, so a failure is an error page, and a cut shows in the length."""
    packed = "gzip" in request.headers.get("Accept-Encoding", "")
    with ExitStack() as on_failure:
        file: IO[bytes] = on_failure.enter_context(TemporaryFile())
        write(file)
        if packed:
            # Not left to the middleware, which would drop the length.
            with file as plain:
                file = on_failure.enter_context(TemporaryFile())
                _compress(plain, file)
        on_failure.pop_all()
    file.seek(0)
    response = FileResponse(file, content_type=content_type)
    response.block_size = _BLOCK
    if packed:
        response["Content-Encoding"] = "gzip"
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def as_text(pieces: Iterable[str]) -> Writer:
    return lambda file: file.writelines(piece.encode() for piece in pieces)


def file_name(title: str, extension: str, what: str = "") -> str:
    """Legal on every system. A long title is cut, so that `what` still tells its files apart."""
    ending = "".join(f"-{word}" for word in what.split())
    stem = "-".join(["scrawl", *re.findall(r"\w+", title)])
    return f"{stem[: _LONGEST_STEM - len(ending)].rstrip('-')}{ending}.{extension}"


def _compress(plain: IO[bytes], packed: IO[bytes]) -> None:
    plain.seek(0)
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=packed, mtime=0) as packer:
        shutil.copyfileobj(plain, packer)
