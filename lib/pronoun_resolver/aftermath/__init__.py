"""The end of a turn: what really went, who caused it, and what the person is told."""
