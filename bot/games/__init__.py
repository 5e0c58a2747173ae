"""The one path of an action: lock, load, decide, commit, show."""
