"""`/camp`: Attack the Camp."""

from discord import Interaction
from discord.app_commands import autocomplete, command, describe, guild_only

from bot.app import Grudgekeeper
from bot.scenarios.camp.rules import HoldCamp
from bot.scenarios.camp.scenario import AttackTheCamp
from cogs.battle import BattleCog, describe_test, ticked
from cogs.scenario import Suggestions

_suggest_units = autocomplete(unit=BattleCog.units_to_test)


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

    @command(description="Test a unit that could charge the enemy camp, or a unit in it")
    @describe_test
    @_suggest_units
    async def loot(
        self,
        interaction: Interaction,
        unit: str | None = None,
        ld: int | None = None,
        better_ld: int | None = None,
        immune: bool = False,
        cold_blooded: bool = False,
    ) -> None:
        traits = ticked(immune=immune, cold_blooded=cold_blooded)
        await self.take_test(interaction, "loot", unit, ld=ld, lent=better_ld, traits=traits)

    @command(description="Test a unit that wants to leave the enemy camp")
    @describe_test
    @_suggest_units
    async def leave(
        self,
        interaction: Interaction,
        unit: str | None = None,
        ld: int | None = None,
        better_ld: int | None = None,
        cold_blooded: bool = False,
    ) -> None:
        traits = ticked(cold_blooded=cold_blooded)
        await self.take_test(interaction, "leave", unit, ld=ld, lent=better_ld, traits=traits)

    @command(name="break", description="Take a Break test, with the camps counted")
    @describe_test
    @describe(lost_by="Before camps and musicians", fear="Beaten by a larger foe that it fears")
    @_suggest_units
    async def break_test(
        self,
        interaction: Interaction,
        unit: str | None = None,
        lost_by: int | None = None,
        ld: int | None = None,
        better_ld: int | None = None,
        in_camp: bool = False,
        enemy_in_camp: bool = False,
        battle_standard: bool = False,
        fear: bool = False,
        stubborn: bool = False,
        immune: bool = False,
        cold_blooded: bool = False,
        musician: bool = False,
        enemy_musician: bool = False,
    ) -> None:
        now = ticked(
            in_camp=in_camp,
            enemy_in_camp=enemy_in_camp,
            battle_standard=battle_standard,
            outnumbered_by_fear=fear,
            enemy_musician=enemy_musician,
        )
        traits = ticked(
            stubborn=stubborn, immune=immune, cold_blooded=cold_blooded, musician=musician
        )
        await self.take_test(
            interaction,
            "break",
            unit,
            lost_by=lost_by,
            ld=ld,
            lent=better_ld,
            now=now,
            traits=traits,
        )

    @command(description="Take a rally test")
    @describe_test
    @describe(near_camp="In or within 3″ of its own camp")
    @_suggest_units
    async def rally(
        self,
        interaction: Interaction,
        unit: str | None = None,
        ld: int | None = None,
        better_ld: int | None = None,
        near_camp: bool = False,
        musician: bool = False,
        cold_blooded: bool = False,
    ) -> None:
        now, traits = (
            ticked(near_camp=near_camp),
            ticked(musician=musician, cold_blooded=cold_blooded),
        )
        await self.take_test(
            interaction, "rally", unit, ld=ld, lent=better_ld, now=now, traits=traits
        )


async def setup(bot: Grudgekeeper) -> None:
    await bot.add_cog(CampCog(bot))
