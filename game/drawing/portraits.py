"""Faces, put together from the parts in static/pictures/portraits.svg."""

from hashlib import sha256

from django.templatetags.static import static
from django.utils.safestring import SafeString

from game.drawing.emblems import emblem
from rules.campaign.game import Game
from rules.campaign.things import Person, Pronouns
from rules.combat.monsters import Monster
from rules.story.tale.telling import villain_of
from rules.world.hexes import code

# A part that is listed twice is twice as likely, and "-" is going without.
# Changing a list changes faces that players already know.
_PARTS = {
    "head": "oval square pointed round long",
    "eyes": "calm calm stern stern lashed lashed sleepy merry worried wry wry spectacled patched",
    "nose": "button straight broad hooked sharp",
    "mouth": "level smile smirk frown full grin",
    "beard": "full long white goatee moustache whiskers",
    "mark": "- - - scar freckles lines earrings",
    "mane": "- - long bob plaits curls bun tail",
    "hair": "parted fringe swept cropped tousled curly balding white",
    "collar": "tunic cloak ruff laced fur scarf",
    "hat": "- - - - - - - cap brimmed kerchief turban hood",
}
_DRESS = {
    "fighter": {"hat": "helm kettle horned", "collar": "plate plate fur"},
    "trickster": {"hat": "hood bandanna", "collar": "scarf tunic laced"},
    "wizard": {"hat": "pointed pointed cone", "collar": "cloak tunic fur"},
    "priest": {"hat": "mitre skullcap", "collar": "stole"},
    "traveller": {"hat": "brimmed feathered", "collar": "cloak scarf fur"},
    "bard": {"hat": "plumed plumed jester", "collar": "ruff laced"},
}
# So that a face agrees with what the story calls its owner. A player picks a hero's from them all.
_LOOKS: dict[Pronouns | None, dict[str, str]] = {
    "she": {
        "beard": "-",
        "mane": "long bob plaits curls bun tail",
        "hair": "parted fringe swept tousled curly",
    },
    "they": {"beard": "-", "hair": "parted fringe swept cropped tousled curly"},
    "he": {
        "eyes": "calm calm stern stern sleepy merry worried wry wry spectacled patched",
        "mouth": "level smile smirk frown grin",
        "mane": "- - - - - - - bob",
    },
}
_UNDER_A_HAT = {"tousled": "cropped", "white": "balding", "curls": "bob", "bun": "plaits"}
_BACK_TO_FRONT = ("mane", "collar", "head", "mark", "eyes", "mouth", "beard", "nose", "hair", "hat")


def masters(game: Game) -> dict[str, str]:
    """The stat block of the villain and of each lieutenant, by their references."""
    villain = villain_of(game)
    court = (villain, *villain.lieutenants) if villain else ()
    return {f"person/{master.person.id}": master.foes[0] for master in court}


def face_in(game: Game, person: Person) -> SafeString:
    """As the player has seen them: a lair's master, or a foe with a grudge, by the monster's emblem."""
    monster = masters(game).get(person.ref) or _master_of_dungeon(game, person) or person.monster
    if monster and not person.id.startswith("own-"):
        return emblem(game.ruleset[Monster][monster])
    return likeness(person)


def _master_of_dungeon(game: Game, person: Person) -> str | None:
    site = game.site_at(person.hex)
    if not (site and site.kind == "dungeon" and person.id == f"master-{code(site.hex)}"):
        return None
    plan = game.atlas.plan(site.hex)
    return next((room.foes[0] for room in plan.rooms if room.master and room.foes), None) if plan else None


def likeness(person: Person) -> SafeString:
    return portrait(person.ref, pronouns=person.pronouns)


def portrait(seed: str, class_id: str | None = None, *, pronouns: Pronouns | None = None) -> SafeString:
    """A decorative face, always the same for one seed. A class changes only its clothes."""
    sprite = static("pictures/portraits.svg")
    uses = "".join(f'<use href="{sprite}#{part}"/>' for part in parts(seed, class_id, pronouns=pronouns))
    return SafeString(f'<svg viewBox="3 1 94 94" aria-hidden="true" class="portrait">{uses}</svg>')


def parts(seed: str, class_id: str | None = None, *, pronouns: Pronouns | None = None) -> list[str]:
    """The ids of a face's parts, in the order in which they are drawn."""
    lists = _PARTS | _LOOKS.get(pronouns, {}) | _DRESS.get(class_id or "", {})
    lots = sha256(seed.encode()).digest()
    face = {}
    for (layer, names), lot in zip(lists.items(), lots, strict=False):
        options = names.split()
        face[layer] = options[lot % len(options)]

    if face["hair"] in ("balding", "white"):
        face["mane"] = "-"
    if face["mane"] != "-" or face["eyes"] == "lashed" or lots[-1] % 3 == 0:
        face["beard"] = "-"
    if face["hat"] != "-":
        for layer in ("hair", "mane"):
            face[layer] = _UNDER_A_HAT.get(face[layer], face[layer])
    if face["hat"] == "hood":
        face["mane"] = "-"
    if face["beard"] != "-":
        # Each beard is drawn with its own mouth.
        face["mouth"] = "-"
    return [f"{layer}-{face[layer]}" for layer in _BACK_TO_FRONT if face[layer] != "-"]
