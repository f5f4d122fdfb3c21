"""Modules on the command line: reading their files, and printing a playtest."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rules.authoring.checking import accepted
from rules.authoring.limits import MOST_BYTES
from rules.authoring.playtest import Playtest
from rules.content.modules import ContentError
from rules.content.ruleset import Ruleset
from rules.formats.homebrew.reading import decoded
from rules.formats.homebrew.text import ReadError
from scrawl_site.errors import Problem


def ruleset_of(paths: Iterable[Path]) -> Ruleset:
    texts = []
    for path in paths:
        try:
            with path.open("rb") as file:
                # Windows line ends can double its size.
                texts.append(decoded(file.read(2 * MOST_BYTES + 4)))
        except (OSError, ReadError) as error:
            raise Problem(f"{path}: {error.strerror if isinstance(error, OSError) else error}") from None
    try:
        return accepted(texts)
    except ContentError as error:
        raise Problem(str(error)) from None


def as_json(test: Playtest) -> dict[str, object]:
    return {
        "module": test.module,
        "tours_a_class": test.tours,
        "endings": test.endings,
        "places": {key: vars(place) for key, place in test.places.items()},
        "never_reached": test.never_reached,
        "never_chosen": test.never_chosen,
    }


def as_lines(test: Playtest) -> Iterator[str]:
    yield f"\nPlaytest of {test.module}: {test.tours} tours for each class, {test.finished} to the end"
    yield f"{'Scene or room':<40}{'Visits':>7}  Deaths"
    for key, place in test.places.items():
        deaths = (f"{class_} {number} of {place.visits[class_]}" for class_, number in place.deaths.items())
        yield f"{key:<40}{place.visits.total():>7}  {', '.join(deaths) or '-'}"
    yield from (f"Never reached: {key}" for key in test.never_reached)
    yield from (f"Never chosen in {key}: {label}" for key, label in test.never_chosen)
