"""Clash of Scouts."""
