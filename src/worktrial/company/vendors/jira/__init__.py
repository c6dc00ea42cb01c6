"""Jira Cloud's REST API, versions 2 and 3, over the issue tracker."""

from worktrial.company.vendors.jira import issues, links, metadata, search, unused, writes
from worktrial.company.vendors.jira.api import API

__all__ = ["API", "issues", "links", "metadata", "search", "unused", "writes"]
