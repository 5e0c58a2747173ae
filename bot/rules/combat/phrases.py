"""What a phrase such as `Gromril axe` or `5+ ward` means. An item's name reads back as itself."""

import re
from functools import cache, lru_cache
from typing import cast

from bot.rules.combat.tables import Item, Rules, Stat, armoury

_STAT = "ws|s|t|w|i|a|ld"
_STAT_WORDS = {
    "weapon skill": "ws",
    "strength": "s",
    "toughness": "t",
    "wound": "w",
    "initiative": "i",
    "attack": "a",
    "leadership": "ld",
}
_ANY_STAT = f"{_STAT}|{'|'.join(_STAT_WORDS)}"
_MULTIPLIERS = {"d3": (1, 1, 2, 2, 3, 3), "d6": (1, 2, 3, 4, 5, 6)}
_COST = re.compile(r"[(\[] ?\d+ ?(?:gc|pts?|points?) ?[)\]]")


def stat_label(stat: str) -> str:
    return "Ld" if stat == "ld" else stat.upper()


@lru_cache(maxsize=1024)
def understand(phrase: str, rules: Rules) -> tuple[Item, ...]:
    """Nothing, unless the whole phrase is understood."""
    text = _plain(phrase)
    if whole := _one(text, rules):
        return whole
    parts = [_one(part, rules) for part in re.split(r" (?:and|with|&|\+) ", text)]
    return tuple(item for part in parts for item in part) if all(parts) else ()


def _plain(phrase: str) -> str:
    text = _COST.sub("", phrase.casefold()).replace("−", "-").replace("–", "-").replace("×", "x")
    text = re.sub(r"(?<=[a-z])-(?=[a-z])|[():]", " ", re.sub("['’]", "", text))
    text = text.replace("armor", "armour").replace("reroll", "re roll")
    return " ".join(text.split()).strip(".")


@cache
def _names(rules: Rules) -> dict[str, tuple[Item, ...]]:
    known = armoury(rules)
    names: dict[str, tuple[Item, ...]] = {
        _plain(name): (item,) for item in known.items.values() for name in (item.name, *item.also)
    }
    for name, members in known.sets.items():
        names[_plain(name)] = tuple(known.items[member] for member in members)
    return names


def _named(text: str, rules: Rules) -> tuple[Item, ...]:
    names = _names(rules)
    text = re.sub("^an? ", "", text)
    if found := names.get(text) or names.get(text.removesuffix("s")):
        return found
    metal, _, rest = text.partition(" ")
    if rules is Rules.MORDHEIM and metal in ("gromril", "ithilmar"):
        match names.get(rest) or names.get(rest.removesuffix("s")):
            case (weapon,) if weapon.grip not in (None, "shield", "buckler"):
                forged = weapon.but(name=f"{metal} {weapon.name}")
                if metal == "gromril":
                    return (forged.but(piercing=weapon.piercing + 1),)
                return (forged.but(traits=weapon.traits | {"ithilmar"}),)
    return ()


def _one(text: str, rules: Rules) -> tuple[Item, ...]:
    if found := _named(text, rules):
        return found
    if effect := _effect(text, rules):
        return (effect,)
    if match := re.fullmatch(
        r"(?:two|2 ?x?|(?:a )?(?:pair|brace) of) (.+)|(.+) (?:x ?2|brace)", text
    ):
        found = _named(match[1] or match[2], rules)
        if len(found) == 1 and found[0].grip:
            return found if found[0].grip == "pair" else found * 2
    if rules is not Rules.MORDHEIM and (match := re.fullmatch("magic(?:al)? (weapon )?(.+)", text)):
        effect = _effect(match[2], rules)
        found = (effect,) if effect else _named(match[2], rules)
        return tuple(
            item.but(name=f"magic weapon ({item.name})", magic=True)
            for item in found
            if match[1] or item.grip not in (None, "shield")
        )
    return ()


def _effect(text: str, rules: Rules) -> Item | None:
    """A magic item or a spell, written as what it does."""
    if match := re.fullmatch(rf"(?P<by>[+-]\d) ?(?P<stat>{_ANY_STAT})s?", text) or re.fullmatch(
        rf"(?P<stat>{_ANY_STAT})s? ?(?P<by>[+-]\d)", text
    ):
        stat = cast(Stat, _STAT_WORDS.get(match["stat"], match["stat"]))
        return Item(name=f"{match['by']} {stat_label(stat)}", adds={stat: int(match["by"])})
    if match := re.fullmatch(r"([+-]\d) (to hit|to be hit|to wound)", text):
        return Item(name=text).but(**{match[2].replace(" ", "_"): int(match[1])})
    if match := re.fullmatch(r"([+-]\d) (?:to )?(?:armour save|armour|save)", text):
        return Item(name=f"{match[1]} armour", armour=int(match[1]))
    if match := re.fullmatch(r"-(\d) (?:to )?enemy (?:armour )?saves?", text):
        return Item(name=f"-{match[1]} enemy save", piercing=int(match[1]))
    if match := re.fullmatch(r"multiple wounds (d3|d6|[2-6])|(d3|d6|[2-6]) wounds", text):
        times = match[1] or match[2]
        faces = _MULTIPLIERS.get(times) or (int(times),) * 6
        return Item(name=f"multiple wounds ({times.upper()})").but(multiplier=faces)
    match = re.fullmatch(r"(?P<score>[1-6])\+ ?(?P<kind>[a-z ]+)", text) or re.fullmatch(
        r"(?P<kind>[a-z ]+?)(?: of)? ?(?P<score>[1-6])\+", text
    )
    return _save(match["kind"].removesuffix(" save"), int(match["score"]), rules) if match else None


def _save(kind: str, score: int, rules: Rules) -> Item | None:
    if kind in ("armour", "save", "sv", "as"):
        return Item(name=f"{score}+ armour", save=score)
    if kind == "ward" and score > 1:
        return Item(name=f"{score}+ ward", ward=score)
    if kind == "scaly skin":
        return Item(name=f"{score}+ scaly skin", armour=7 - score)
    if kind in ("regeneration", "regen") and score > 1 and rules is not Rules.MORDHEIM:
        return Item(name=f"{score}+ regeneration", regeneration=score)
    return None
