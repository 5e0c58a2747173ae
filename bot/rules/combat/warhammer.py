"""A round of Warhammer: who strikes when, at whom, and with what.

There is no combat resolution, so nobody wins or loses a round: frenzy lasts, and a tie on
Initiative is rolled off anew each time.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from bot.rosters.model import MountKind
from bot.rules.combat import charts
from bot.rules.combat.chance import NEVER, Chance
from bot.rules.combat.duel import Duel, Moment, Side
from bot.rules.combat.fighter import Fighter
from bot.rules.combat.kit import Kit
from bot.rules.combat.record import Deed, Part, Stance, Step
from bot.rules.combat.tables import armoury, edition
from bot.rules.combat.warhammer_strike import SLAIN, Blow, impact, strike

RIDER, MOUNT, BEASTS, CREW = Part
_IMPACT, _FIRST, _CHARGING, _IN_TURN, _LAST = range(5)
_UNHURT: tuple[int, ...] = (0, 0, 0, 0)

_Bodies = tuple[int, ...]
"""A number for the first rider and his mount, then the second rider and his mount."""
_Alive = tuple[bool, ...]
_Melee = tuple[_Bodies, _Bodies]
"""Wounds left, and those lost this round that may yet regenerate."""


class _Striker(NamedTuple):
    side: int
    part: Part
    impact: bool = False


class _Volley(NamedTuple):
    """Models that strike at the same moment."""

    strikers: tuple[_Striker, ...]
    opening: bool
    charger: int | None


@dataclass(eq=False)
class _Attack:
    striker: _Striker
    body: int
    weapon: str
    count: int
    """Attacks, or what is added to the die for impact hits."""
    blow: Blow
    mends: bool


def is_mounted(fighter: Fighter) -> bool:
    """Whether the rider begins the fight off the ground."""
    if fighter.mount_kind is MountKind.CHARIOT:
        return not edition(fighter.rules).steps_down
    items = fighter.rider.items(fighter.rules)
    return bool(fighter.mount) or any("mounted" in item.traits for item in items)


def kit_of(fighter: Fighter, part: Part, mounted: bool, magic: bool = True) -> Kit:
    model = fighter.models()[part]
    riding = is_mounted(fighter)
    items = [
        item
        for item in model.items(fighter.rules)
        if (mounted or "needs a mount" not in item.traits)
        and not (riding and "on foot only" in item.traits)
    ]
    unarmed = any("unarmed" in item.traits for item in items)
    items = [item for item in items if not item.magic or (magic and not unarmed)]
    if unarmed:
        items = [item for item in items if item.grip in (None, "shield")]
    bare = armoury(fighter.rules).items["bare hands" if unarmed else "hand weapon"]
    return Kit(model.profile, items, bare, one_weapon=mounted)


class WarhammerDuel(Duel):
    def __init__(self, fighters: tuple[Fighter, Fighter], mount_first: tuple[bool, bool]) -> None:
        self._fighters = fighters
        self._mount_first = mount_first
        self._edition = edition(fighters[0].rules)
        self._riding = [is_mounted(fighter) for fighter in fighters]
        self._kit = cache(self._kit_of)
        self._order = cache(self._order_of)
        self._attack = cache(self._attack_of)
        self._aim = cache(self._aim_of)
        self._in_reach = cache(self._in_reach_of)
        self._full = tuple(self._wounds(side, part) for side in (0, 1) for part in (RIDER, MOUNT))

    def fresh(self, side: int) -> Side:
        return Side(self._full[2 * side], self._full[2 * side + 1])

    def fight_round(self, chance: Chance, moment: Moment) -> Moment:
        wounds = _wounds_of(moment)
        orders = self._order(moment.opening, moment.charger, _alive(wounds))
        volleys = orders[chance.roll_off() if len(orders) > 1 else 0]
        wounds, mending = chance.fold(self._volley, (wounds, _UNHURT), volleys)
        if mending != _UNHURT:
            hurt = tuple((body, lost) for body, lost in enumerate(mending) if lost)
            wounds = chance.fold(self._regenerate, wounds, hurt)
        return _moment_of(wounds)

    def _volley(self, chance: Chance, melee: _Melee, volley: _Volley) -> _Melee:
        return chance.fold(_strike, melee, self._aim(volley, _alive(melee[0])))

    def _regenerate(self, chance: Chance, wounds: _Bodies, hurt: tuple[int, int]) -> _Bodies:
        body, lost = hurt
        side, part = _owner(body)
        needs = self._kit(side, part, False, True).regeneration
        healed = chance.fold(_heal, 0, (needs,) * lost)
        left = wounds[body] + healed
        stance = Stance.STANDING if left else Stance.OUT
        chance.tell(Deed.REGENERATION, side, part=part, wounds=healed, left=left, stance=stance)
        return _with(wounds, body, left)

    def can_hurt(self, side: int, moment: Moment) -> bool:
        return bool(
            self._in_reach(side, moment.opening, moment.charger, _alive(_wounds_of(moment)))
        )

    def can_win(self, side: int, moment: Moment) -> bool:
        alive = _alive(_wounds_of(moment))
        reach = self._in_reach(side, moment.opening, moment.charger, alive)
        # A rider who loses his monster may fight better on foot.
        afoot = (*alive[: 2 * side + 1], False, *alive[2 * side + 2 :])
        if 2 * side + 1 in self._in_reach(1 - side, moment.opening, moment.charger, alive):
            reach = reach | self._in_reach(side, moment.opening, moment.charger, afoot)
        return all(body in reach for body in self._targets(side, alive))

    def _in_reach_of(
        self, side: int, opening: bool, charger: int | None, alive: _Alive
    ) -> set[int]:
        """The enemy bodies that this side can wound."""
        return {
            body
            for now, charging in {(opening, charger), (False, None)}
            for striker in self._strikers(side, charging, alive)
            for body in self._targets(side, alive)
            if self._attack(striker, body, now, charging, alive).blow.can_wound
        }

    def _kit_of(self, side: int, part: Part, mounted: bool, magic: bool) -> Kit:
        return kit_of(self._fighters[side], part, mounted, magic)

    def _mounted(self, side: int, part: Part, alive: _Alive) -> bool:
        if part is not RIDER:
            return part is CREW
        return self._riding[side] and (alive[2 * side + 1] or not self._full[2 * side + 1])

    def _now(self, side: int, part: Part, alive: _Alive, magic: bool = True) -> Kit:
        return self._kit(side, part, self._mounted(side, part, alive), magic)

    def _as_one(self, side: int) -> list[Kit]:
        """The rider, and his mount too if they are monstrous cavalry."""
        parts = [part for part in self._fighters[side].models() if part in (RIDER, MOUNT)]
        kits = [self._kit(side, part, part is RIDER and self._riding[side], True) for part in parts]
        as_one = any("monstrous cavalry" in kit.traits for kit in kits)
        return kits if as_one and self._edition.monstrous_cavalry else kits[:1]

    def _wounds(self, side: int, part: Part) -> int:
        if part is RIDER:
            return max(kit.stat("w") for kit in self._as_one(side))
        fights_on = self._fighters[side].mount_fights_on
        return self._kit(side, MOUNT, False, True).stat("w") if fights_on else 0

    def _strikers(self, side: int, charger: int | None, alive: _Alive) -> list[_Striker]:
        fighter = self._fighters[side]
        strikers = []
        for part in fighter.models():
            body = 2 * side + (part is not RIDER and fighter.mount_fights_on)
            if not alive[body] or (part is CREW and not self._edition.crew_fights):
                continue
            kit = self._now(side, part, alive)
            chariot = part is MOUNT and fighter.mount_kind is MountKind.CHARIOT
            if charger == side and (chariot or "impact hits" in kit.traits):
                strikers.append(_Striker(side, part, impact=True))
            if self._count(side, part, kit):
                strikers.append(_Striker(side, part))
        return strikers

    def _count(self, side: int, part: Part, kit: Kit) -> int:
        frenzied = "frenzy" in kit.traits
        if part is MOUNT and not self._full[2 * side + 1] and self._edition.frenzied_steeds:
            frenzied = frenzied or "frenzy" in self._kit(side, RIDER, True, True).traits
        return kit.stat("a") + frenzied + bool(kit.second_weapon)

    def _tier(self, kit: Kit, charging: bool) -> int:
        first = "strikes first" in kit.traits
        last = "strikes last" in kit.traits | kit.weapon.traits
        if first and last and self._edition.first_and_last_cancel:
            return _IN_TURN
        if first:
            return _FIRST
        if charging and self._edition.chargers_first:
            return _CHARGING
        return _LAST if last else _IN_TURN

    def _order_of(
        self, opening: bool, charger: int | None, alive: _Alive
    ) -> list[tuple[_Volley, ...]]:
        """The order of striking; or, on a tie, the order for each winner of the roll-off."""
        together = self._edition.simultaneous
        ranks: dict[_Striker, tuple[int, int]] = {}
        for side in (0, 1):
            target = _owner(self._targets(side, alive)[0])
            magic = "repels magic weapons" not in self._now(*target, alive).traits
            for striker in self._strikers(side, charger, alive):
                kit = self._now(side, striker.part, alive, magic)
                tier = _IMPACT if striker.impact else self._tier(kit, charger == side)
                ranks[striker] = tier, 0 if together and tier != _IN_TURN else -kit.stat("i")
        orders = []
        for winner in (0,) if together else (0, 1):
            order = sorted(ranks, key=lambda striker: (ranks[striker], striker.side != winner))
            groups = groupby(order, key=lambda striker: ranks[striker] if together else striker)
            orders.append(tuple(_Volley(tuple(group), opening, charger) for _, group in groups))
        return orders[:1] if orders[0] == orders[-1] else orders

    def _targets(self, side: int, alive: _Alive) -> list[int]:
        """The enemy bodies left, the preferred one first."""
        bodies = [body for body in (2 - 2 * side, 3 - 2 * side) if alive[body]]
        return bodies[::-1] if self._mount_first[side] else bodies

    def _aim_of(self, volley: _Volley, alive: _Alive) -> tuple[_Attack, ...]:
        """Each model that still lives attacks the first target that it can wound."""
        aimed = []
        for striker in volley.strikers:
            if striker in self._strikers(striker.side, volley.charger, alive):
                attacks = [
                    self._attack(striker, body, volley.opening, volley.charger, alive)
                    for body in self._targets(striker.side, alive)
                ]
                aimed += sorted(attacks, key=lambda attack: not attack.blow.can_wound)[:1]
        return tuple(aimed)

    def _attack_of(
        self, striker: _Striker, body: int, opening: bool, charger: int | None, alive: _Alive
    ) -> _Attack:
        rules = self._edition
        side, part, _ = striker
        foe_side, foe_part = _owner(body)
        foe = self._now(foe_side, foe_part, alive)
        kit = self._now(side, part, alive, "repels magic weapons" not in foe.traits)
        traits = kit.traits | kit.weapon.traits
        magical = _has_magic_weapon(kit) or bool(traits & {"magical", "ethereal"})
        touches = magical or "ethereal" not in foe.traits

        strength = kit.stat("s")
        needs = charts.AUTOMATIC
        to_hit = kit.bonus("to_hit") + foe.bonus("to_be_hit")
        if not striker.impact:
            mounted = self._mounted(side, part, alive)
            strength += self._weapon_strength(kit, mounted, opening, charger == side)
            needs = charts.to_hit(kit.stat("ws"), self._defending_skill(body, foe, alive))
        body_kits = self._as_one(foe_side) if foe_part is RIDER else [foe]
        toughness = max(each.stat("t") for each in (foe, *body_kits[1:]))
        to_wound = charts.to_wound(strength, toughness, six_always_wounds=rules.six_always_wounds)
        save, ward = self._saves(body, foe, alive, striker.impact)
        regeneration = NEVER if "flaming" in traits else foe.regeneration
        later = rules.regeneration == "end of round"
        blow = Blow(
            to_hit=charts.modified(needs, to_hit),
            to_wound=to_wound if touches else NEVER,
            save=charts.to_save(save, charts.strength_modifier(strength)),
            ward=ward,
            regeneration=NEVER if later else regeneration,
            either_save=rules.regeneration == "instead of ward",
            re_roll_save="re-roll armour" in foe.traits,
            most=self._full[body],
        )
        mends = later and regeneration < NEVER
        if striker.impact:
            return _Attack(striker, body, "impact hits", "scythes" in traits, blow, mends)

        man_sized = foe_part is RIDER and len(body_kits) == 1 and "large" not in foe.traits
        modifier = charts.strength_modifier(strength) + kit.bonus("piercing")
        blow = blow._replace(
            to_wound=charts.modified(blow.to_wound, kit.bonus("to_wound")),
            save=NEVER if "ignores armour" in traits else charts.to_save(save, modifier),
            re_roll_hit="re-roll misses" in traits
            or (opening and "hatred" in traits)
            or self._outpaces(kit, foe),
            re_roll_wound="re-roll wounds" in traits,
            poison="poison" in traits
            and touches
            and "immune to poison" not in foe.traits
            and needs != charts.AUTOMATIC
            and needs - to_hit < NEVER,
            killing_blow="killing blow" in traits and man_sized,
            multiplier=kit.multiplier(),
        )
        weapon = "two hand weapons" if kit.second_weapon else kit.weapon.name
        named = weapon if part in (RIDER, CREW) else ""
        return _Attack(striker, body, named, self._count(side, part, kit), blow, mends)

    def _weapon_strength(self, kit: Kit, mounted: bool, opening: bool, charging: bool) -> int:
        weapon = kit.weapon
        if mounted and "great weapon" in weapon.traits:
            return self._edition.mounted_great_weapon
        charge = weapon.mounted_charge * (mounted and charging)
        return weapon.strength + weapon.first_round * opening + charge

    def _outpaces(self, kit: Kit, foe: Kit) -> bool:
        return (
            self._edition.first_re_rolls
            and self._tier(kit, False) == _FIRST != self._tier(foe, False)
            and kit.stat("i") >= foe.stat("i")
        )

    def _defending_skill(self, body: int, foe: Kit, alive: _Alive) -> int:
        """A chariot with no Weapon Skill of its own has its crew's, or else its rider's."""
        side, _ = _owner(body)
        if foe.profile.ws is not None:
            return foe.stat("ws")
        return self._now(side, CREW if self._fighters[side].crew else RIDER, alive).stat("ws")

    def _saves(self, body: int, kit: Kit, alive: _Alive, against_impact: bool) -> tuple[int, int]:
        """Armour and ward."""
        rules = self._edition
        side, part = _owner(body)
        extra, ward = 0, kit.ward
        if self._mounted(side, part, alive):
            match self._fighters[side].mount_kind:
                case MountKind.MONSTER:
                    extra = rules.monster_armour
                case MountKind.CHARIOT:
                    extra = rules.chariot_armour
                case _:
                    extra = 1 + ("barding" in kit.traits)
        elif kit.shield and kit.weapon.name == "hand weapon" and not _has_magic_weapon(kit):
            if rules.shield_parry == "armour":
                extra = 1
            elif "frenzy" not in kit.traits and not against_impact:
                ward = min(ward, 6)
        save = kit.save(extra)
        return (save if rules.best_save is None else max(rules.best_save, save)), ward


def _strike(chance: Chance, melee: _Melee, attack: _Attack) -> _Melee:
    wounds, mending = melee
    body, striker = attack.body, attack.striker
    caused = chance.follow(impact if striker.impact else strike, attack.blow, attack.count)
    lost = wounds[body] if caused == SLAIN else min(caused, wounds[body])
    left = wounds[body] - lost
    if caused == SLAIN or attack.mends:
        mending = _with(mending, body, 0 if caused == SLAIN else mending[body] + lost)
    chance.tell(
        Deed.STRIKE,
        striker.side,
        part=striker.part,
        target=MOUNT if body % 2 else RIDER,
        weapons=(attack.weapon,) if attack.weapon else (),
        automatic=attack.blow.to_hit == charts.AUTOMATIC and not striker.impact,
        futile=not attack.blow.can_wound,
        wounds=lost,
        left=left,
        stance=Stance.STANDING if left else Stance.OUT,
    )
    return _with(wounds, body, left), mending


def _heal(chance: Chance, healed: int, needs: int) -> int:
    return healed + chance.test(Step.REGENERATION, needs)


def _has_magic_weapon(kit: Kit) -> bool:
    return any(item.magic for item in (*kit.in_hand, *kit.worn))


def _owner(body: int) -> tuple[int, Part]:
    return body // 2, MOUNT if body % 2 else RIDER


def _with(bodies: _Bodies, body: int, value: int) -> _Bodies:
    return (*bodies[:body], value, *bodies[body + 1 :])


def _alive(wounds: _Bodies) -> _Alive:
    return wounds[0] > 0, wounds[1] > 0, wounds[2] > 0, wounds[3] > 0


def _wounds_of(moment: Moment) -> _Bodies:
    first, second = moment.sides
    return first.wounds, first.mount_wounds, second.wounds, second.mount_wounds


@lru_cache(maxsize=1024)
def _moment_of(wounds: _Bodies) -> Moment:
    first, second = (
        Side(rider, mount, Stance.STANDING if rider or mount else Stance.OUT)
        for rider, mount in (wounds[:2], wounds[2:])
    )
    return Moment((first, second))
