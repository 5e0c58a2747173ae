"""Grudge Match, a Mordheim scenario by Mark "rinku" Dewis and Harrald "Archeonicus" Faessen."""
