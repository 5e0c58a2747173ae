"""Two small warbands, and a Grudge Match between them at each of its stages."""

from bot.rosters.model import Entry, Profile, Role, Roster
from bot.scenarios.base import Accept
from bot.scenarios.grudge import actions as a
from bot.scenarios.grudge.scenario import GrudgeMatch
from tests.support.table import Table

ANNA, BORIS = 0, 1
CAPTAIN, SERGEANT, OGRE, SPEARS, DOGS = range(5)


def warrior(name, role=Role.HERO, ld=7, **more):
    profile = Profile(m=4, ws=4, bs=3, s=3, t=3, w=1, i=3, a=1, ld=ld)
    return Entry(**{"name": name, "role": role, "profile": profile, "weapons": ("axe",)} | more)


def warband(name, spears=5, **changes):
    """Nine models. `changes` go to the entries of those names."""
    entries = (
        warrior("Captain", ld=8, leader=True, type="Mercenary Captain"),
        warrior("Sergeant"),
        warrior("Ogre", Role.HIRED_SWORD, ld=9),
        warrior("Spears", Role.HENCHMAN, ld=6, count=spears),
        warrior("Dog", Role.HENCHMAN, ld=5, animal=True),
    )
    changed = (entry.but(**changes.get(entry.name, {})) for entry in entries)
    return Roster(name=name, entries=tuple(changed))


def accepted(**options):
    table = Table(GrudgeMatch(), a.Challenge(**options))
    table.do(BORIS, Accept())
    return table


def mustered(first=None, second=None, **options):
    table = accepted(**options)
    table.do(ANNA, a.Muster(roster=first or warband("Wolves")))
    table.do(BORIS, a.Muster(roster=second or warband("Crows")))
    return table


def in_truce(first=None, second=None, champions=(CAPTAIN, SERGEANT)):
    """Anna has the first turn."""
    table = mustered(first, second)
    for seat, entry in enumerate(champions):
        table.do(seat, a.Nominate(entry=entry, no_hero=entry > SERGEANT))
    table.do(ANNA, a.Begin(), 6, 1)
    return table


def truce_broken(first=None, second=None):
    """It is Boris's turn."""
    table = in_truce(first, second)
    table.do(ANNA, a.EndTurn(), 1)
    table.do(ANNA, a.BreakTruce())
    return table


def put_out(table, seat, *entries, by=None):
    told = [table.do(seat, a.PutOut(seat=seat, entry=entry, by=by)) for entry in entries]
    return "\n".join(told)


def experience(table, seat):
    books = table.state.books[seat]
    return {books.entries[award.entry].name: award.total for award in books.awards}
