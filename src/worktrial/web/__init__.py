"""The web tier: the company's operations as pages, and the browser that an agent is given."""
