"""Grudgekeeper, a Discord game master for tabletop wargame scenarios."""
