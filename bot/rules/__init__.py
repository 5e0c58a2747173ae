"""What the rulebooks say, whatever the scenario."""
