"""A chapter as Markdown, for the story's own file and for the vault."""

from collections.abc import Callable, Iterator

from game.journal.book.leaves import Leaf
from game.journal.portable import as_portable, plain

# Each takes text to Markdown. The player's writing comes with its links' words and references.
Prose = Callable[[str], str]
Writing = Callable[[str, tuple[tuple[str, str], ...]], str]


def unlinked(text: str, links: tuple[tuple[str, str], ...]) -> str:
    return as_portable(text)


def body(leaf: Leaf, prose: Prose = plain, writing: Writing = unlinked) -> Iterator[str]:
    yield f"*{leaf.days}{leaf.gist and '. '}{plain(leaf.gist)}*\n\n"
    for paragraph in leaf.paragraphs:
        if paragraph.kind == "writing":
            yield f"{writing(*leaf.writing[paragraph.told[0].line.id])}\n\n"
            continue
        words = " ".join(prose(told.text) for told in paragraph.told)
        heading = paragraph.heading and f"**{plain(paragraph.heading)}.** "
        yield f"> {heading}{words}\n\n" if paragraph.kind == "passage" else f"{words}\n\n"
    if leaf.along_the_way:
        yield f"*Along the way: {plain(leaf.along_the_way)}.*\n\n"
