"""The small agent of the tutorial and the demo, with its prompts and its logs."""
