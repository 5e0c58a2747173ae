"""Grudge Match."""
