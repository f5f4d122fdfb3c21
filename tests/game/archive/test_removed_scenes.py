from dataclasses import replace

from game.campaigns import store
from rules.play import play
from rules.story.scenes.passage import Passage
from tests.game.campaigns import move, reopen
from tests.game.journal.stories import url
from tests.rules.table import Table


def test_a_stored_move_paused_underground_in_a_removed_scene_resumes_in_its_room(user, signed_in):
    game = Table("fighter", "torch", rules={"real_dice": True}).delve({}).play("door:0").game
    paused = play(game, "free-test").game
    before = replace(
        paused.rewind.before,
        stack=(*game.stack, Passage(scene="long-gone")),
        places={game.campaign.hex: game.here},
    )
    paused.rewind = replace(paused.rewind, before=before)
    # As if the unfinished move had got this far.
    paused.mark(looted=1)
    loaded = reopen(store.create(user.pk, paused))
    assert 'data-scene="dungeon"' in signed_in.get(url(loaded, "")).text
    move(loaded, "door:0")
    resumed = reopen(loaded).game
    assert (resumed.campaign.room, resumed.delve.looted) == (0, frozenset())
