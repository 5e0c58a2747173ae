"""The roster model, and one reader a format."""
