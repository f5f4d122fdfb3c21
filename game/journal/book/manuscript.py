"""A chapter as Markdown, for the story's own file and for the vault."""

from collections.abc import Callable, Iterator

from game.journal.book.layout import Layout
from game.journal.markdown import LinkRefs
from game.journal.portable import as_portable, plain

# Each takes text to Markdown. The player's writing comes with its links' words and references.
Prose = Callable[[str], str]
Writing = Callable[[str, LinkRefs], str]


def unlinked(text: str, links: LinkRefs) -> str:
    return as_portable(text)


def body(layout: Layout, prose: Prose = plain, writing: Writing = unlinked) -> Iterator[str]:
    yield f"*{layout.days}{layout.gist and '. '}{plain(layout.gist)}*\n\n"
    for paragraph in layout.paragraphs:
        if paragraph.kind == "writing":
            yield f"{writing(*layout.writing[paragraph.told[0].line.id])}\n\n"
            continue
        words = " ".join(prose(told.text) for told in paragraph.told)
        heading = paragraph.heading and f"**{plain(paragraph.heading)}.** "
        yield f"> {heading}{words}\n\n" if paragraph.kind == "passage" else f"{words}\n\n"
    if layout.along_the_way:
        yield f"*Along the way: {plain(layout.along_the_way)}.*\n\n"
