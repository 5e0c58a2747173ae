"""`/champions`: Champions' Challenge."""

from typing import Literal

from discord import Interaction
from discord.app_commands import command, describe, guild_only

from bot.app import Grudgekeeper
from bot.scenarios.champions import actions
from bot.scenarios.champions.scenario import ChampionsChallenge
from cogs.battle import BattleCog
from cogs.scenario import Suggestions

_FIGHT = {"agree": "arm", "to the end": "roll", "one round": "round", "we rolled": "wounds"}


@guild_only()
class ChampionsCog(BattleCog, name="champions", description="Warhammer: Champions' Challenge"):
    scenario = ChampionsChallenge()

    @command(description="The armies are deployed: name the champions")
    async def begin(self, interaction: Interaction) -> None:
        await self.play(interaction, "begin", otherwise=actions.Deployed())

    @command(description="Name your champion in secret")
    @describe(
        spell="A wizard's own spell, to start in play",
        name="Without a roster: the champion's name",
        cost="Without a roster: the champion's cost",
    )
    async def nominate(
        self,
        interaction: Interaction,
        champion: str | None = None,
        spell: str | None = None,
        name: str | None = None,
        cost: float | None = None,
    ) -> None:
        path = ("nominate", "cast", champion) if spell else ("nominate", champion)
        too_late = actions.Nominate(unit=0)
        await self.play(interaction, *path, otherwise=too_late, spell=spell, name=name, cost=cost)

    @nominate.autocomplete("champion")
    async def _champions(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "nominate", "cast")

    @command(description="See in private how each of your candidates would fare")
    async def odds(self, interaction: Interaction) -> None:
        await self.play(interaction, "odds")

    @command(description="Report how the challenge ended on the table")
    @describe(wounds="The winner's wounds left: 1 of 2", mount="Those of a monster or chariot")
    async def result(
        self,
        interaction: Interaction,
        outcome: str | None = None,
        wounds: str | None = None,
        mount: str | None = None,
    ) -> None:
        await self.play(interaction, "result", outcome, wounds=wounds, mount=mount)

    @result.autocomplete("outcome")
    async def _outcomes(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "result")

    @command(description="Let me fight the challenge, once you both agree")
    @describe(fighter="To agree: your champion, as in WS5 S4 T4 W2 I5 A3, halberd")
    async def fight(
        self,
        interaction: Interaction,
        how: Literal["agree", "to the end", "one round", "we rolled"] = "agree",
        fighter: str | None = None,
    ) -> None:
        await self.play(interaction, _FIGHT[how], fighter=fighter)

    @command(description="Say who takes the first turn")
    async def first(self, interaction: Interaction, player: str | None = None) -> None:
        await self.play(interaction, "first", player)

    @first.autocomplete("player")
    async def _players(self, interaction: Interaction, current: str) -> Suggestions:
        return await self.suggest(interaction, current, "first")


async def setup(bot: Grudgekeeper) -> None:
    await bot.add_cog(ChampionsCog(bot))
