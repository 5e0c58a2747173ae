"""Rally Around the Flag."""
