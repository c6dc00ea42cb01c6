"""Half a day's work or more on many cases, under a handbook. docs/projects.md describes how a task is made."""
