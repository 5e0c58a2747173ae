"""Dice: where they come from, how they are written, and their odds."""
