"""`/camp`: Attack the Camp."""

from discord import Interaction
from discord.app_commands import command, describe, guild_only

from bot.app import Grudgekeeper
from bot.scenarios.camp.rules import HoldCamp
from bot.scenarios.camp.scenario import AttackTheCamp
from cogs.battle import BattleCog, test_command
from cogs.scenario import Suggestions


@guild_only()
class CampCog(BattleCog, name="camp", description="Warhammer: Attack the Camp"):
    scenario = AttackTheCamp()

    @command(description="The armies are deployed: roll for the first turn")
    async def begin(self, interaction: Interaction, finished_first: str | None = None) -> None:
        await self.play(interaction, "begin", finished_first)

    @begin.autocomplete("finished_first")
    async def _players(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "begin")

    @command(description="End your turn with a unit in the enemy camp, for 100 points")
    @describe(correct="Instead, correct the turns in which each side held it")
    async def hold(self, interaction: Interaction, correct: bool = False) -> None:
        if correct:
            return await self.play(interaction, "camp")
        await self.play(interaction, "hold", otherwise=HoldCamp())

    loot = test_command("loot", "Test a unit that could charge the enemy camp, or a unit in it")
    leave = test_command("leave", "Test a unit that wants to leave the enemy camp")


async def setup(bot: Grudgekeeper) -> None:
    await bot.add_cog(CampCog(bot))
