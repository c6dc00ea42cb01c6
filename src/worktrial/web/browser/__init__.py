"""The browser that an agent is given: a real Chromium, through Playwright."""
