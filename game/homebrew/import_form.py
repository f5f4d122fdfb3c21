"""The import form. Nothing is stored between the preview and keeping it: the text is sent again."""

import re
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import PurePath
from typing import Any

from django import forms

from game.homebrew.forms import NameField
from rules.formats.archive.workshop import Homebrew
from rules.formats.homebrew.previews import view_of_map
from rules.formats.homebrew.reading import (
    MAX_BYTES,
    CampaignFile,
    MonstersAndTables,
    Parsed,
    decoded,
    read,
    size_limit,
)
from rules.formats.homebrew.statlines import MonsterFile
from rules.formats.homebrew.tables.drafts import TableFile
from rules.formats.homebrew.text import MAX_NAME, ReadError
from rules.formats.homebrew.textmapper import MapFile
from rules.formats.homebrew.watabou import DungeonFile
from rules.formats.homebrew.workshop import Design, design_as_read
from rules.story.oracle.tables import Table
from rules.text.mentions import sentence

ARMOURS = [("descending", "Descending: lower is tougher"), ("ascending", "Ascending: higher is tougher")]
_KINDS = [("", "Work it out"), ("tables", "Tables"), ("map", "A map"), ("monsters", "Monsters")]


class ImportForm(forms.Form):
    # Stripping would put the line numbers out.
    text = forms.CharField(
        label="Paste it here",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "wrap": "off"}),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text="Up to 2 MB. It takes the place of what is in the box.",
    )
    name = NameField(label="Name, if it has none", required=False)
    kind = forms.ChoiceField(label="Read it as", choices=_KINDS, required=False)
    join_columns = forms.BooleanField(label="Keep a table's result columns together", required=False)
    armour = forms.ChoiceField(choices=ARMOURS, required=False, widget=forms.RadioSelect)
    replace = forms.BooleanField(label="Replace my tables of the same names", required=False)
    filename = forms.CharField(required=False, widget=forms.HiddenInput)

    # What cleaning finds: a result, or a fault and the line that it is on.
    parsed: Parsed | None = None
    fault = faulty_line = fingerprint = ""

    def clean(self) -> None:
        if self.errors:
            return
        sent, upload = self.cleaned_data, self.cleaned_data["file"]
        data = upload.read(MAX_BYTES + 1) if upload else sent["text"].encode()
        if size_limit(data) > MAX_BYTES:
            self.parsed = CampaignFile()
            return
        if not data.strip():
            self.fault = "There is nothing to read. Paste something, or choose a file."
            return
        if len(data) <= MAX_BYTES or not upload:
            # A browser rewrites line ends, and what comes back must match what was previewed.
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        filename = sentence(re.sub("[-_]", " ", PurePath(upload.name).stem)) if upload else sent["filename"]
        options = {
            "name": sent["name"] or filename[:MAX_NAME],
            "kind": sent["kind"] or None,
            "join_columns": sent["join_columns"],
        }
        self._read(data, {**options, "armour": sent["armour"] or None})
        with suppress(ReadError):
            text = decoded(data)
            self.fingerprint = sha256(f"{options}{sent['armour']}{text}".encode()).hexdigest()
            # A faulty file is offered for mending, but never over something that was typed.
            if upload and len(data) <= MAX_BYTES and (self.parsed or not sent["text"].strip()):
                self.data = {**dict(self.data.items()), "text": text, "filename": filename}

    def _read(self, data: bytes, options: dict[str, Any]) -> None:
        try:
            parsed = read(data, **options)
            if isinstance(parsed, MapFile):
                self.map_view = view_of_map(parsed)
            self.parsed = parsed
        except ReadError as error:
            self.fault = str(error)
            if error.line:
                self.faulty_line = data.split(b"\n")[error.line - 1].decode(errors="replace")[:300]

    @property
    def unanswered(self) -> bool:
        return isinstance(self.parsed, MonsterFile) and self.parsed.unanswered

    @property
    def tables(self) -> list[Table]:
        return list(self.parsed.tables) if isinstance(self.parsed, TableFile | MonstersAndTables) else []

    @cached_property
    def designs(self) -> list[Design]:
        monsters = self.parsed.monsters if isinstance(self.parsed, MonsterFile) else ()
        return [design_as_read(each) for each in monsters]

    def definitions(self) -> list[Homebrew]:
        if isinstance(self.parsed, MapFile | DungeonFile):
            return [self.parsed]
        return [*self.designs, *self.tables]
