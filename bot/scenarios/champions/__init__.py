"""Champions' Challenge."""
