"""A Warhammer battle brought to a known point through the real cogs."""

from bot.rosters.samples import samples
from tests.support.phone import Phone


def sample_armies():
    return samples()["army-1"], samples()["army-2"]


async def deploying(club, scenario, rosters=(None, None), channel=None, **options):
    """Anna has won the roll, and deploys first."""
    anna, boris = Phone(club, club.anna, channel), Phone(club, club.boris, channel)
    await anna.slash(f"{scenario} challenge", opponent=club.boris, **options)
    await boris.tap("Accept")
    club.dice += [6, 1]
    for phone, roster in zip((anna, boris), rosters, strict=True):
        if roster:
            await club.bot.rosters.save(phone.member.id, roster)
            await phone.slash(f"{scenario} roster", name=roster.name)
        else:
            await phone.tap("No roster")
    await anna.tap("Deploy first")
    return anna, boris


async def nominating(club, rosters=None, channel=None, **options):
    anna, boris = await deploying(club, "champions", rosters or sample_armies(), channel, **options)
    await anna.tap("Ready")
    return anna, boris


async def in_camp(club, rosters=(None, None), **options):
    """It is Anna's first turn."""
    anna, boris = await deploying(club, "camp", rosters, **options)
    club.dice += [6, 1]
    await anna.tap("Anna finished")
    return anna, boris


async def scores(club):
    return [player["score"] for player in (await club.export(club.anna))["players"]]


async def scoring(club, rosters=(None, None)):
    anna, boris = await in_camp(club, rosters, turns=1)
    await anna.tap("End turn")
    await boris.tap("End turn")
    return anna, boris
