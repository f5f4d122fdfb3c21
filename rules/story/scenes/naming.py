"""Finding a module's people in its text, so that the text follows a renaming."""

import re
from collections.abc import Iterable, Mapping

from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.content.ruleset import Ruleset, cached_in_ruleset
from rules.story.cast import words
from rules.story.scenes.schema import NamedPerson, Scene
from rules.text.mentions import joined, mention
from rules.world.hexes import place_ref


def with_people(game: Game, scene: Scene, text: str, who: Person | None = None) -> str:
    """With a mention, under today's name, wherever it names an adventure's site or the module's people."""
    sites = tuple((site.name, place_ref(site.hex)) for site in game.sites if site.scene)
    finder, ids = _cast(game.ruleset, scene.module, sites)
    pieces = finder.split(text) if ids else [text]
    pieces[1::2] = [mention(ids[name], name) for name in pieces[1::2]]
    named = game.named(joined(pieces))
    return words.filled(game, who, named) if who else named


@cached_in_ruleset
def _cast(
    ruleset: Ruleset, module: str, sites: tuple[tuple[str, str], ...]
) -> tuple[re.Pattern[str], Mapping[str, str]]:
    people = [scene.person for scene in ruleset[Scene].values() if scene.person and scene.module == module]
    ids = dict(sites) | {name: f"person/{person.id}" for person in people for name in _spellings(person)}
    # Longest first, so that "Osk the cooper" is not taken for "Osk".
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)({names})(?!\w)"), ids


def _spellings(person: NamedPerson) -> Iterable[str]:
    for name in (person.name, *person.short):
        yield name
        if name.lower().startswith("the "):
            yield from (f"The {name[4:]}", f"the {name[4:]}")
