"""Vendors' MCP servers, run unmodified between the agent and the replicas of their APIs."""
