"""Word and phrase tables. Entries are lower case, with contractions spelled out ("that is")."""

from __future__ import annotations


def words(table: str) -> frozenset[str]:
    """The words of a table that is separated by white space."""
    return frozenset(table.split())


def phrases(table: str) -> tuple[str, ...]:
    """The phrases of a table that is separated by commas."""
    return tuple(phrase.strip() for phrase in table.split(","))
