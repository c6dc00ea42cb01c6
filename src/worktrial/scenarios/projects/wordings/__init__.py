"""The suite's text, as data."""
