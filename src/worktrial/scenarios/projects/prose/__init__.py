"""Typed rules and word as people would write them, and the solver's way back from the text."""
