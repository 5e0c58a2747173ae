"""`/grudge`: Mordheim's Grudge Match."""

import discord
from discord import Interaction
from discord.app_commands import command, describe, guild_only

from bot.app import Grudgekeeper
from bot.scenarios.grudge import actions
from bot.scenarios.grudge.scenario import GrudgeMatch
from cogs.scenario import ScenarioCog, Suggestions, WhoseDice, describe_challenge


@guild_only()
class GrudgeCog(ScenarioCog, name="grudge", description="Mordheim: Grudge Match"):
    scenario = GrudgeMatch()

    @command(description="Challenge a warband that yours has fought before")
    @describe_challenge
    @describe(secret="Name the champions by DM, and reveal them together")
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        guest: str | None = None,
        secret: bool = False,
        dice: WhoseDice = "bot",
    ) -> None:
        opening = actions.Challenge(secret=secret)
        await self.issue_challenge(interaction, opening, opponent, guest, dice)

    @command(description="Accept the challenge: your warbands have fought before")
    @describe(crossed="You challenged too, so a roll-off decides who is the Challenger")
    async def accept(self, interaction: Interaction, crossed: bool = False) -> None:
        await self.play(interaction, "cross" if crossed else "accept")

    @command(description="Decline the challenge")
    async def decline(self, interaction: Interaction) -> None:
        await self.play(interaction, "decline")

    @command(description="Enter your warband without a roster")
    @describe(ld="The leader's Leadership", name="A name to remember it by")
    async def warband(
        self,
        interaction: Interaction,
        models: int | None = None,
        ld: int | None = None,
        name: str | None = None,
    ) -> None:
        await self.play(interaction, "warband", models=models, ld=ld, name=name)

    @command(description="Enter your warband from a roster")
    async def roster(self, interaction: Interaction, name: str | None = None) -> None:
        await self.play(interaction, "roster", name)

    @roster.autocomplete("name")
    async def _rosters(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "roster")

    @command(description="Say who your heroes are, where your roster does not")
    async def heroes(self, interaction: Interaction) -> None:
        await self.play(interaction, "heroes")

    @command(description="Name your champion")
    @describe(henchman="Only if no hero is available")
    async def nominate(
        self, interaction: Interaction, champion: str | None = None, henchman: str | None = None
    ) -> None:
        await self.play(
            interaction, "nominate", *(("no-hero", henchman) if henchman else (champion,))
        )

    @nominate.autocomplete("champion")
    async def _champions(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "nominate")

    @nominate.autocomplete("henchman")
    async def _henchmen(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "nominate", "no-hero")

    @command(description="See privately each hero's chance in the single combat")
    async def odds(self, interaction: Interaction) -> None:
        await self.play(interaction, "odds")

    @command(description="The table is set up: roll for the first turn")
    async def begin(self, interaction: Interaction) -> None:
        await self.play(interaction, "begin", otherwise=actions.Begin())

    @command(description="End your turn, with the truce die while the truce holds")
    async def end(self, interaction: Interaction) -> None:
        await self.play(interaction, "end", otherwise=actions.EndTurn())

    @command(description="Give the champions' stats and weapons, so that I can roll their combat")
    async def fighters(self, interaction: Interaction) -> None:
        await self.play(interaction, "fighters")

    @command(description="Roll this turn's single combat, and then the truce die")
    @describe(changed="Wounds, stances or who charged are not as the board has them")
    async def fight(self, interaction: Interaction, changed: bool = False) -> None:
        await self.play(interaction, "stand" if changed else "fight")

    @command(description="Take the test that is due: to keep the truce, or not to rout")
    @describe(stunned="The leader is stunned", ld="The best Leadership left, if I do not know it")
    async def test(
        self, interaction: Interaction, stunned: bool = False, ld: int | None = None
    ) -> None:
        move = "stunned" if stunned else "test"
        await self.play(interaction, move, otherwise=actions.RoutTest(), ld=ld)

    @command(description="Let the plot go ahead, and break the truce")
    async def plot(self, interaction: Interaction) -> None:
        await self.play(interaction, "break", otherwise=actions.BreakTruce())

    @command(description="Report a warrior out of action")
    @describe(by="The hero who did it")
    async def casualty(
        self, interaction: Interaction, who: str | None = None, by: str | None = None
    ) -> None:
        await self.play(interaction, "casualty", who, by)

    @casualty.autocomplete("who")
    async def _victims(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "casualty")

    @casualty.autocomplete("by")
    async def _causes(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "casualty", interaction.namespace.who)

    @command(description="Rout by choice, in place of a Rout test")
    async def rout(self, interaction: Interaction) -> None:
        await self.play(interaction, "rout", otherwise=actions.Rout())

    @command(description="Roll your warband's injuries")
    @describe(heroes="Without a roster: how many of the unnamed casualties were heroes")
    async def injuries(self, interaction: Interaction, heroes: int | None = None) -> None:
        await self.play(interaction, "injuries", heroes=heroes)

    @command(description="Say who survived injuries that you rolled yourself")
    async def survivors(self, interaction: Interaction, everyone: bool = False) -> None:
        await self.play(interaction, "dead", dead="" if everyone else None)

    @command(description="Roll the advances that are due")
    async def advances(self, interaction: Interaction) -> None:
        await self.play(interaction, "advances")

    @command(description="Settle an advance, or the fate of a captive or a pit fighter")
    @describe(name="Of the skill, or of the new hero")
    async def choose(
        self, interaction: Interaction, choice: str | None = None, name: str | None = None
    ) -> None:
        await self.play(interaction, "choose", choice, name=name)

    @choose.autocomplete("choice")
    async def _choices(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "choose")

    @command(description="Write the deaths, injuries, experience and advances into your roster")
    async def save(self, interaction: Interaction, yes: bool = True) -> None:
        await self.play(interaction, "save" if yes else "unchanged")

    @command(description="Skip injuries and advances: you keep your books elsewhere")
    async def skip(self, interaction: Interaction) -> None:
        await self.play(interaction, "skip")


async def setup(bot: Grudgekeeper) -> None:
    await bot.add_cog(GrudgeCog(bot))
