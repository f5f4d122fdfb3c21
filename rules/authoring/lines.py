"""The line on which each key of a TOML text is written, which the parser does not keep."""

import re
from collections import Counter, deque

import tomli

from rules.content.modules import Address

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)


class KeyLines:
    """For a text that has been parsed, and so is known to be well formed."""

    def __init__(self, text: str) -> None:
        self._found: dict[Address, int] = {}
        self._tokens: deque[tuple[str, int]] = deque()
        line = 1
        for token in _TOKEN.findall(text):
            if token[0] not in "#\n":
                self._tokens.append((token, line))
            line += token.count("\n")
        # How many times each [[table]] has come so far.
        self._repeats: Counter[Address] = Counter()
        table: Address = ()
        while self._tokens:
            if self._take("["):
                table = self._header()
            else:
                self._pair(table)

    def of(self, address: Address) -> int:
        """For something that was left out, the line of the table that lacks it."""
        nearest = (address[:depth] for depth in range(len(address), 0, -1))
        return next((self._found[each] for each in nearest if each in self._found), 1)

    def _header(self) -> Address:
        line, repeated = self._tokens[0][1], self._take("[")
        *above, last = self._key()
        address: Address = ()
        for key in above:
            address += (key,)
            if address in self._repeats:
                address += (self._repeats[address] - 1,)
        address += (last,)
        if repeated:
            self._repeats[address] += 1
            address += (self._repeats[address] - 1,)
            self._take("]")
        self._take("]")
        self._note(address, line)
        self._found[address] = line
        return address

    def _key(self) -> list[str]:
        keys: list[str] = []
        while not keys or self._take("."):
            word = self._tokens.popleft()[0]
            keys.append(tomli.loads(f"key = {word}")["key"] if word[0] in "\"'" else word)
        return keys

    def _pair(self, table: Address) -> None:
        address = (*table, *self._key())
        self._take("=")
        self._value(address)

    def _value(self, address: Address) -> None:
        token, line = self._tokens.popleft()
        self._note(address, line)
        if token == "{":
            while not self._take("}"):
                self._pair(address)
                self._take(",")
        elif token == "[":
            at = 0
            while not self._take("]"):
                self._value((*address, at))
                self._take(",")
                at += 1
        else:
            # A decimal or a date comes in several pieces.
            while self._tokens and self._tokens[0][1] == line and self._tokens[0][0] not in ",]}":
                self._tokens.popleft()

    def _take(self, mark: str) -> bool:
        found = bool(self._tokens) and self._tokens[0][0] == mark
        if found:
            self._tokens.popleft()
        return found

    def _note(self, address: Address, line: int) -> None:
        for depth in range(1, len(address) + 1):
            self._found.setdefault(address[:depth], line)
