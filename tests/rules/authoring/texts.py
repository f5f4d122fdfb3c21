"""Small modules, and the ones that come with the game."""

from pathlib import Path

from rules.authoring.samples import example_in, short_games

DOCS = Path(__file__).parents[3] / "docs"
GUIDE = (DOCS / "writing-modules.md").read_text("utf-8")
GOOSE = example_in(GUIDE)
DOZEN = short_games()["bakers-dozen"].text
HEADING = '[module]\nid = "test"\ntitle = "Test"\n'


def scene(key, *outcomes, where="wilds", more=""):
    """With a choice for each outcome, which may be followed by more of the choice's lines."""
    choices = "".join(f'[[scenes.{key}.choices]]\nlabel = "Go"\nthen = {each}\n' for each in outcomes)
    return f'[scenes.{key}]\nwhere = "{where}"\ntitle = "A place"\ntext = "Here."\n{more}\n{choices}'


def dungeon(hall='north = "hall"', more=""):
    return (
        '[dungeons.pit]\nname = "The Pit"\ntext = "Down."\n'
        f'[dungeons.pit.rooms.top]\nname = "Top"\ntext = "Dim."\n{hall}\n'
        '[dungeons.pit.rooms.hall]\nname = "Hall"\ntext = "Dark."\nmaster = "Grin"\nfoes = ["goblin"]\n'
        f"{more}\n"
    )
