"""When the tale's own scenes open. All of it happens as a move ends."""

from collections.abc import Iterator

from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.encounters.meeting import Meeting
from rules.encounters.terms import award, conclude
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.story import people
from rules.story.scenes import needs
from rules.story.scenes.passage import Passage, open_scene
from rules.story.scenes.schema import Scene
from rules.story.tale import lairs
from rules.story.tale.schema import Lieutenant, Schemes, Villain
from rules.story.tale.telling import told, villain_of
from rules.world.hexes import distance


def open_due_scene(ref: Referee, game: Game) -> None:
    villain = villain_of(game)
    if villain is None or game.campaign.won or not game.hero.alive:
        return
    if game.hero.underground:
        _in_the_hall(ref, game, villain)
    elif not game.stack and (scene := _due(game, villain)):
        open_scene(ref, game, game.ruleset[Scene][scene])


def _due(game: Game, villain: Villain) -> str | None:
    here, played = game.campaign.hex, game.campaign.played
    # Nobody passes a lieutenant's door without having had all of their scenes.
    if isinstance(master := lairs.master_of(game, game.site), Lieutenant):
        return next((scene for scene in master.scenes if scene not in played), None)
    if game.before is None or game.before.campaign.hex == here:
        return None
    if game.settlement:
        waiting = needs.open_among(game, tuple(key for key in villain.interludes if key not in played))
        return waiting[0].id if waiting else None
    reach = game.ruleset.one(Schemes).omen_reach
    omens: list[str] = []
    for site in lairs.open_lairs(game):
        master = lairs.master_of(game, site)
        if isinstance(master, Lieutenant) and distance(here, site.hex) <= reach:
            omens += master.scenes[:-1]
    return next((scene for scene in omens if scene not in played), None)


def _in_the_hall(ref: Referee, game: Game, villain: Villain) -> None:
    """The finale is played on top of the meeting with the villain, which is still there if it fails."""
    top, master, plot = game.stack[-1], lairs.master_of(game, game.site), game.campaign.plot
    if not (isinstance(top, Meeting) and top.terms.implacable and master and plot):
        return
    if plot.ending and master is villain:
        award(ref, game.hero, top.monsters)
        conclude(ref, game, top.terms, Verdict("won"))
        game.follow_through(ref)
    elif (audience := _audience(game, master is villain)) not in game.here.done:
        game.change_here(done=game.here.done | {audience})
        name = people.meet(ref, game, master.person.id, master.person.name)
        ref.tell("tale.greeting", words=told(game, master.greeting), person=name)
        if master is villain:
            open_scene(ref, game, game.ruleset[Scene][villain.finale])


def _audience(game: Game, with_villain: bool) -> str:
    """A villain grants a new one to a new hero, or to one who has won another token."""
    return f"audience-{game.generation}-{lairs.tokens_held(game) if with_villain else 0}"


def ways_back(game: Game) -> Iterator[Move]:
    """Until the finale's first choice is made, the hero can leave it for another day."""
    match game.stack:
        case [*_, Meeting() as meeting, Passage(scene=scene)]:
            if (villain := villain_of(game)) and scene == villain.finale:
                act, note = do(_back_away, game, meeting), "Safe. All of this will wait"
                yield Move("withdraw", "Back away", act, note, "undo-2", "quick", role="withdraw")


def _back_away(ref: Referee, game: Game, meeting: Meeting) -> None:
    game.pop()
    game.change_here(done=game.here.done - {_audience(game, with_villain=True)})
    ref.tell("meeting.withdrew")
    conclude(ref, game, meeting.terms, Verdict("withdrew", meeting.monsters))
