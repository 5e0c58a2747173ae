"""The scenarios, each a pure state machine."""
