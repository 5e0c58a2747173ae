"""A round of Mordheim: recovery, psychology, the order of striking, and who strikes with what."""

from functools import cache
from typing import NamedTuple

from bot.errors import require
from bot.rules.combat import charts
from bot.rules.combat.chance import D6, NEVER, Chance
from bot.rules.combat.duel import Duel, Moment, Side
from bot.rules.combat.fighter import Fighter
from bot.rules.combat.kit import Kit
from bot.rules.combat.mordheim_strike import Attack, Blow, Harm, Swing, strike
from bot.rules.combat.record import Deed, Stance, Step
from bot.rules.combat.tables import Item, Rules, armoury

STANDING, KNOCKED_DOWN, STUNNED, OUT = Stance
_FIRST, _IN_TURN, _LAST, _STOOD_UP = range(4)
_MAX_SAVE_MODIFIER = 6


class _Place(NamedTuple):
    """A place in the order of striking."""

    side: int
    whipcrack: bool = False
    """A steel whip's extra attack against a charger."""


def kit_of(fighter: Fighter, opening: bool) -> Kit:
    """Pistols are fired in the first round, and then give way to the next weapons named."""
    items = fighter.rider.items(Rules.MORDHEIM)
    natural = any("natural weapons" in item.traits for item in items)
    bare = armoury(Rules.MORDHEIM).items["claws" if natural else "fist"]
    kept = [item for item in items if opening or "pistol" not in item.traits]
    return Kit(fighter.rider.profile, kept, bare)


def save_modifier(strength: int) -> int:
    return min(_MAX_SAVE_MODIFIER, charts.strength_modifier(strength))


class MordheimDuel(Duel):
    def __init__(self, fighters: tuple[Fighter, Fighter]) -> None:
        self._names = [fighter.name for fighter in fighters]
        self._kits = [(kit_of(fighter, False), kit_of(fighter, True)) for fighter in fighters]
        self._traits = [later.traits for later, _ in self._kits]
        self._order = cache(self._order_of)
        self._attack = cache(self._attack_of)
        self._harmless = cache(self._is_harmless)
        self._same_blow = cache(Blow)
        self._same_swing = cache(Swing)
        self._same_attack = cache(Attack)

    def fresh(self, side: int) -> Side:
        return Side(self._kits[side][0].stat("w"))

    def fight_round(self, chance: Chance, moment: Moment) -> Moment:
        turn, opening, charger = moment.turn, moment.opening, moment.charger
        sides = list(moment.sides)
        stood_up = None
        if sides[turn].stance is not STANDING:
            stance = STANDING if sides[turn].stance is KNOCKED_DOWN else KNOCKED_DOWN
            stood_up = turn if stance is STANDING else None
            sides[turn] = sides[turn]._replace(stance=stance)
            chance.tell(Deed.RECOVERY, turn, stance=stance)
        if "stupidity" in self._traits[turn]:
            # Whoever charged has passed this test already.
            tested = charger != turn and not self._unshakeable(turn, sides[turn])
            failed = tested and not chance.follow(self._keeps_his_head, turn, Deed.STUPIDITY)
            sides[turn] = sides[turn]._replace(stupefied=failed)
        afraid = None
        if charger is not None and self._fears(1 - charger, sides[1 - charger]):
            afraid = (
                None if chance.follow(self._keeps_his_head, 1 - charger, Deed.FEAR) else 1 - charger
            )

        began = sides[0].stance, sides[1].stance
        able = tuple([side.stance is STANDING and not side.stupefied for side in sides])
        orders = self._order(opening, charger, stood_up, able)
        order = orders[chance.roll_off() if len(orders) > 1 else 0]
        spent = [(False, False), (False, False)]
        for place in order:
            side, foe = place.side, sides[1 - place.side]
            if sides[side].stance is not STANDING or foe.stance is OUT:
                continue
            attack, weapons = self._attack(
                place, opening, charger, sides[side].frenzy_lost, afraid == side
            )
            if attack.swings:
                sides[1 - side], spent[side] = chance.follow(
                    self._strike, place, attack, weapons, foe, began[1 - side], spent[side]
                )
        return Moment((sides[0], sides[1]), 1 - turn)

    def _strike(
        self,
        chance: Chance,
        place: _Place,
        attack: Attack,
        weapons: tuple[str, ...],
        foe: Side,
        began: Stance,
        spent: tuple[bool, bool],
    ) -> tuple[Side, tuple[bool, bool]]:
        """The foe after a strike, and whether his parry and the attacker's critical are spent."""
        if began is STUNNED:
            chance.tell(Deed.FINISH, place.side, stance=OUT)
            return foe._replace(wounds=0, stance=OUT), spent
        traits = self._traits[1 - place.side]
        charm = "lucky charm" in traits and not foe.charm_spent
        helpless = began is KNOCKED_DOWN
        before = Harm(foe.wounds, foe.stance, charm, *spent)
        harm = chance.follow(strike, before, attack, helpless, not place.whipcrack)
        chance.tell(
            Deed.STRIKE,
            place.side,
            weapons=weapons,
            automatic=helpless or attack.swings[0].needs == charts.AUTOMATIC,
            futile=not (attack.swings[0].can_wound or attack.swings[-1].can_wound),
            wounds=foe.wounds - harm.wounds,
            left=harm.wounds,
            stance=harm.stance,
        )
        after = Side(
            harm.wounds,
            stance=harm.stance,
            frenzy_lost=foe.frenzy_lost or ("frenzy" in traits and harm.stance is not STANDING),
            charm_spent=foe.charm_spent or charm != harm.charm,
            stupefied=foe.stupefied,
        )
        return after, (harm.parried, harm.critical)

    def can_win(self, side: int, moment: Moment) -> bool:
        return self.can_hurt(side, moment)

    def can_hurt(self, side: int, moment: Moment) -> bool:
        # A stunned warrior who recovers first is only knocked down by the time blows fall.
        if moment.sides[1 - side].stance is STUNNED and moment.turn == side:
            return True
        return not (
            self._harmless(side, False, None)
            and self._harmless(side, moment.opening, moment.charger)
        )

    def _is_harmless(self, side: int, opening: bool, charger: int | None) -> bool:
        attack, _ = self._attack(_Place(side), opening, charger, False, False)
        return not any(swing.can_wound for swing in attack.swings)

    def _unshakeable(self, side: int, state: Side) -> bool:
        traits = self._traits[side]
        return "immune to psychology" in traits or ("frenzy" in traits and not state.frenzy_lost)

    def _fears(self, side: int, state: Side) -> bool:
        return (
            "fear" in self._traits[1 - side]
            and state.stance is STANDING
            and not self._traits[side] & {"fear", "immune to fear"}
            and not self._unshakeable(side, state)
        )

    def require_leadership(self) -> None:
        """Refuse a fighter who has no Leadership and may come to need it."""
        for side in (0, 1):
            calm = self.fresh(side)._replace(frenzy_lost=True)
            if self._fears(side, calm):
                self._leadership(side, Deed.FEAR)
            if "stupidity" in self._traits[side] and not self._unshakeable(side, calm):
                self._leadership(side, Deed.STUPIDITY)

    def _leadership(self, side: int, against: Deed) -> int:
        kit = self._kits[side][0]
        who = self._names[side] or f"The {('first', 'second')[side]} fighter"
        require(kit.profile.ld is not None, f"{who} may test for {against}: add his Ld, as in Ld7.")
        return kit.stat("ld")

    def _keeps_his_head(self, chance: Chance, side: int, against: Deed) -> bool:
        leadership = self._leadership(side, against)
        passed = chance.die(Step.LEADERSHIP, D6) + chance.die(Step.LEADERSHIP, D6) <= leadership
        chance.tell(against, side, leadership=leadership, passed=passed)
        return passed

    def _order_of(
        self, opening: bool, charger: int | None, stood_up: int | None, able: tuple[bool, ...]
    ) -> list[list[_Place]]:
        """The order of striking; or, on a tie, the order for each winner of the roll-off."""
        ranks: dict[_Place, tuple[int, int]] = {}
        for side in (0, 1):
            if not able[side]:
                continue
            kit = self._kits[side][opening]
            held = {trait for item in kit.in_hand for trait in item.traits}
            charged = charger == 1 - side
            if stood_up == side:
                tier = _STOOD_UP
            elif "strikes last" in (kit.traits if "strongman" in kit.traits else kit.traits | held):
                tier = _LAST
            elif (
                charger == side
                or "strikes first" in kit.traits
                or (opening and "reach" in held)
                or (charged and "lightning reflexes" in kit.traits)
            ):
                tier = _FIRST
            else:
                tier = _IN_TURN
            speed = -(kit.stat("i") + ("ithilmar" in held))
            if self._cracks_whip(side, opening, charger):
                ranks[_Place(side, whipcrack=True)] = _FIRST, speed
            ranks[_Place(side)] = tier, speed
        orders = [
            sorted(ranks, key=lambda place: (ranks[place], place.side != winner))
            for winner in (0, 1)
        ]
        return orders[:1] if orders[0] == orders[1] else orders

    def _cracks_whip(self, side: int, opening: bool, charger: int | None) -> bool:
        """Whether a whip's extra attack comes ahead of its owner's others."""
        kit = self._kits[side][opening]
        return (
            charger == 1 - side
            and any("whip" in item.traits for item in kit.in_hand)
            and not kit.traits & {"lightning reflexes", "strikes first"}
        )

    def _attack_of(
        self, place: _Place, opening: bool, charger: int | None, frenzy_lost: bool, afraid: bool
    ) -> tuple[Attack, tuple[str, ...]]:
        """A strike, and the names of its weapons."""
        side = place.side
        kit, foe = self._kits[side][opening], self._kits[1 - side][opening]
        whip = [item for item in kit.in_hand if "whip" in item.traits and charger is not None][:1]
        if place.whipcrack:
            weapons = whip
        else:
            weapons = _weapons(kit, "frenzy" in kit.traits and not frenzy_lost)
            if not self._cracks_whip(side, opening, charger):
                weapons = whip + weapons if whip == [kit.weapon] else weapons + whip
        guards = [item.traits for item in foe.in_hand if "parry" in item.traits]
        re_roll = any(
            "parry re-roll" in traits or (len(guards) > 1 and "paired parry" in traits)
            for traits in guards
        )
        swings = {
            name: self._swing(weapon, kit, foe, opening, side, charger, afraid, bool(guards))
            for name, weapon in {weapon.name: weapon for weapon in weapons}.items()
        }
        attack = self._same_attack(tuple(swings[weapon.name] for weapon in weapons), re_roll)
        return attack, tuple(swings)

    def _swing(
        self,
        weapon: Item,
        kit: Kit,
        foe: Kit,
        opening: bool,
        side: int,
        charger: int | None,
        afraid: bool,
        guarded: bool,
    ) -> Swing:
        traits = kit.traits | weapon.traits
        charging = charger == side
        needs = charts.modified(
            charts.to_hit(_skill(kit, charging), _skill(foe, charger == 1 - side)),
            weapon.to_hit + kit.bonus("to_hit") + foe.bonus("to_be_hit"),
        )
        hates = "hatred" in traits or ("hates greenskins" in traits and "greenskin" in foe.traits)
        re_roll = (
            "re-roll misses" in traits
            or (opening and hates)
            or (charging and "expert swordsman" in traits and "sword" in traits)
        )
        strength = weapon.fixed_strength or max(
            1,
            kit.stat("s")
            + weapon.strength
            + ("mighty blow" in traits)
            + weapon.first_round * opening
            + weapon.mounted_charge * (charging and "mounted" in traits),
        )
        modifier = weapon.piercing + kit.bonus("piercing")
        modifier += 0 if weapon.fixed_strength else save_modifier(strength)
        felt = max(1, strength - ("resilient" in foe.traits))
        to_wound = charts.modified(
            charts.to_wound(felt, foe.stat("t")),
            kit.bonus("to_wound") + ("holy" in traits and "unholy" in foe.traits),
        )

        def blow(poisoned: bool) -> Blow:
            return self._same_blow(
                to_wound=to_wound,
                save=NEVER if "ignores armour" in traits else charts.to_save(foe.save(), modifier),
                ward=foe.ward,
                step_aside=5 if "step aside" in foe.traits else NEVER,
                poisoned=poisoned,
                re_roll_wound="re-roll wounds" in traits,
                re_roll_save="re-roll armour" in foe.traits,
                multiplier=kit.multiplier(),
                critical_bonus=int("web of steel" in traits),
                injury_bonus=int("strike to injure" in traits),
                stuns_from=2 if "stuns" in traits and "hard head" not in foe.traits else 3,
                out_from=6 if "hard to kill" in foe.traits else 5,
                helmet="helmet" in foe.traits,
                no_pain="no pain" in foe.traits,
                jump_up="jump up" in foe.traits,
            )

        plain = blow(False)
        venomous = "poison" in traits and "immune to poison" not in foe.traits
        return self._same_swing(
            6 if afraid and needs != charts.AUTOMATIC else needs,
            re_roll,
            guarded and "whip" not in traits and felt < 2 * (foe.profile.s or 0),
            plain,
            blow(True) if venomous else plain,
        )


def _in_his_element(kit: Kit) -> bool:
    return "pit fighter" in kit.traits and "in ruins" in kit.traits


def _skill(kit: Kit, charging: bool) -> int:
    return kit.stat("ws") + _in_his_element(kit) + (charging and "unstoppable charge" in kit.traits)


def _weapons(kit: Kit, frenzied: bool) -> list[Item]:
    """The weapon of each attack."""
    main, second = kit.weapon, kit.second_weapon
    if second and "pistol" in main.traits:
        main, second = second, main
    attacks = (kit.stat("a") + _in_his_element(kit)) * (2 if frenzied else 1)
    if main.traits & {"one attack", "pistol"}:
        attacks = min(1, attacks)
    if main.grip == "pair":
        second = main
    return [main] * attacks + ([second] if second else [])
