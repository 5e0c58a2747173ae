"""What a step does to the ledger."""

from bot.games.game import Game
from bot.storage import ledger
from bot.storage.database import Statement
from bot.storage.ledger import Battle, Side


def ledger_writes(before: Game, game: Game) -> list[Statement]:
    """A result stands from the aftermath on, and an undo there takes it back."""
    battle = _battle_of(game)
    if battle == _battle_of(before):
        return []
    return list(ledger.entering(battle)) if battle else [ledger.taking_back(game.id)]


def _battle_of(game: Game) -> Battle | None:
    if game.status not in ("aftermath", "finished"):
        return None
    outcome = game.scenario.outcome(game.table.state, game.viewer())
    if not outcome:
        return None
    sides = [
        Side(seat, game.players[seat], place, outcome.forces.get(seat), outcome.scores.get(seat))
        for seat, place in sorted(outcome.places.items())
    ]
    return Battle(game.id, game.guild, game.scenario.name, game.started, sides)
