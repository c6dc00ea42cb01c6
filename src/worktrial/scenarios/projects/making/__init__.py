"""How a seed and the dials become a project's customers, handbook, messages and days."""
