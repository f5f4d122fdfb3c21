"""A form for editing changes only what the player changed, however old its page is."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from game.requests import posted

_OPENED = "opened"
_SEVERAL = (list, tuple, set, frozenset)


class Edit:
    """The player's changes, laid over what is stored now.

    `current` is what the form's fields would show if it were opened now. The page carries a digest of what
    they showed then. A script may leave that out, and then all that it sends counts as changed.
    """

    def __init__(self, request: HttpRequest, current: Mapping[str, Any]) -> None:
        self._current = {name: _as_sent(value) for name, value in current.items()}
        self._clashes: list[str] = []
        self.data = posted(request)
        self.merged = _OPENED in request.POST
        if not self.merged:
            return
        self.data, opened = request.POST.copy(), QueryDict(request.POST[_OPENED])
        for name, value in current.items():
            merge = self._merge_ticks if isinstance(value, _SEVERAL) else self._merge_value
            self.data.setlist(name, merge(name, _as_sent(self.data.getlist(name)), opened.getlist(name)))
            if not self.data.getlist(name):
                del self.data[name]

    @classmethod
    def of(cls, request: HttpRequest, fresh: BaseForm) -> "Edit":
        return cls(request, {field.name: field.value() for field in fresh})

    def hidden_field(self) -> SafeString:
        opened = urlencode({name: _digests(values) for name, values in self._current.items()}, doseq=True)
        return format_html('<input type="hidden" name="{}" value="{}" autocomplete="off">', _OPENED, opened)

    def warn(self, form: BaseForm) -> None:
        """Refuses, once, to write over a field that was also changed elsewhere."""
        for name in self._clashes:
            now = Truncator("".join(self._current[name])).chars(200)
            news = f"become “{now}”" if now else "been emptied"
            form.add_error(name, f"Since you opened this page it has {news}. Save again to replace that.")

    def _merge_value(self, name: str, sent: list[str], opened: list[str]) -> list[str]:
        current = self._current[name]
        if _digests(sent) == opened:
            return current
        if _digests(current) != opened and current != sent:
            self._clashes.append(name)
        return sent

    def _merge_ticks(self, name: str, sent: list[str], opened: list[str]) -> list[str]:
        kept = [each for each in self._current[name] if each in sent or _digest(each) not in opened]
        return kept + [each for each in sent if each not in kept and _digest(each) not in opened]


def _as_sent(value: Any) -> list[str]:
    """As a browser would send it, less the differences that no player means."""
    values = value if isinstance(value, _SEVERAL) else [value]
    texts = ("on" if each is True else str(each) for each in values if each is not None and each is not False)
    return [text.replace("\r\n", "\n").strip() for text in texts if text.strip()]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def _digests(texts: list[str]) -> list[str]:
    return [_digest(text) for text in texts]
