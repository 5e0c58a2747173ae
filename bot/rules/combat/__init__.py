"""Single combat in Mordheim and Warhammer. The rolled fight and its odds share one set of rules."""

from bot.rules.combat.fight import Fight, Odds, exact_odds, fight_round, start_fight
from bot.rules.combat.fighter import Fighter
from bot.rules.combat.reading import (
    EXAMPLE,
    MAX_LINE,
    entry_line,
    fighter_from_entry,
    read_fighter,
)
from bot.rules.combat.record import Condition, Round, Stance
from bot.rules.combat.tables import Rules
from bot.rules.combat.telling import left_out, names_of, percent, tell_odds, tell_round, tell_terms

__all__ = [
    "EXAMPLE",
    "MAX_LINE",
    "Condition",
    "Fight",
    "Fighter",
    "Odds",
    "Round",
    "Rules",
    "Stance",
    "entry_line",
    "exact_odds",
    "fight_round",
    "fighter_from_entry",
    "left_out",
    "names_of",
    "percent",
    "read_fighter",
    "start_fight",
    "tell_odds",
    "tell_round",
    "tell_terms",
]
