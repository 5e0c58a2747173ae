"""Attack the Camp."""
