"""Three lairs with a token in each, the last lair that they unlock, and who is master of each."""

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.combat.monsters import Monster, band
from rules.combat.specials import Special
from rules.engine.referee import Referee
from rules.story import people
from rules.story.codewords import TOKENS_HELD
from rules.story.quests import log
from rules.story.tale import scheme
from rules.story.tale.schema import Master, Tale
from rules.story.tale.telling import tale_of, told, villain_of
from rules.text.phrases import phrase
from rules.world.map import LAST_LAIR, Site

QUEST_ID = "tale"


def main_quest(tale: Tale) -> Quest:
    return Quest(QUEST_ID, "tale", tale.title)


def begin(ref: Referee, game: Game) -> None:
    if tale := tale_of(game):
        ref.tell("tale.premise", words=told(game, tale.premise), tale=tale)
        log.begin(ref, game, main_quest(tale))
        _point_onward(ref, game)


def tokens_held(game: Game) -> int:
    return len(game.campaign.seals - {LAST_LAIR})


def open_lairs(game: Game) -> list[Site]:
    """Those that the tale still leads to, from the weakest."""
    if game.campaign.plot is None or game.campaign.won:
        return []
    return [s for s in game.world.lairs if s.lair not in game.campaign.seals and not sealed(game, s)]


def sealed(game: Game, site: Site) -> str:
    """The refusal for entering the last lair too soon."""
    if site.lair != LAST_LAIR or not (tale := tale_of(game)):
        return ""
    missing = (tale.door if villain_of(game) else len(tale.tokens)) - tokens_held(game)
    return (
        game.say(phrase("tale.sealed", why=told(game, tale.sealed), missing=missing)) if missing > 0 else ""
    )


def master_of(game: Game, site: Site | None) -> Master | None:
    """None where the dungeon's own master rules, as in a lair that has been broken."""
    villain = villain_of(game)
    if not (villain and site and site.lair) or site.lair in game.campaign.seals or game.campaign.won:
        return None
    return villain if site.lair == LAST_LAIR else villain.lieutenants[site.lair - 1]


def name_of(game: Game, master: Master) -> str:
    return people.person(game, master.person.id, master.person.name)


def foes_here(game: Game) -> tuple[Monster, ...]:
    """The stat block of this lair's villain or lieutenant, then their attendants'. Empty elsewhere."""
    master = master_of(game, game.site)
    if master is None:
        return ()
    leader, *others = band(master.foes, game.ruleset)
    if master is villain_of(game):
        leader = leader.altered(specials=(*leader.specials, *(power.id for power in powers(game))))
    return (leader, *others)


def powers(game: Game) -> list[Special]:
    """Those that the villain still has."""
    tale = tale_of(game)
    tokens = enumerate(tale.tokens, 1) if tale else ()
    kept = (token.power for lair, token in tokens if lair not in game.campaign.seals)
    return [game.ruleset[Special][power] for power in kept if power]


def break_lair(ref: Referee, game: Game, lair: int) -> None:
    tale, villain, campaign = tale_of(game), villain_of(game), game.campaign
    if tale is None:
        return
    campaign.seals |= {lair}
    if lair == LAST_LAIR:
        scheme.end(ref, game)
        log.close(ref, game, QUEST_ID)
        return
    campaign.tally(TOKENS_HELD, 1)
    token, quest = tale.tokens[lair - 1], main_quest(tale).name
    ref.tell("tale.token-found", words=told(game, token.found), quest=quest)
    # One telling for each token, whatever the day.
    nth = tokens_held(game) - 1 - game.hero.day
    ref.chronicle("tale.token-taken", nth=nth, token=token.name, quest=quest, place=game.place_name)
    if villain and token.power and not campaign.won:
        ref.note("tale.power-lost", villain=name_of(game, villain), power=game.ruleset[Special][token.power])
    _point_onward(ref, game)


def _point_onward(ref: Referee, game: Game) -> None:
    for site in open_lairs(game):
        if site.hex not in game.campaign.rumoured:
            fog.hear_of(game, site.hex)
            if game.hero.day or game.campaign.seals:
                ref.note("tale.trail", place=game.name_of(site.hex), way=fog.directions(game, site.hex))
