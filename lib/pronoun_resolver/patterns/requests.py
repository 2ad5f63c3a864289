"""What the wording of a request says about the kind of thing it means."""

from __future__ import annotations

from . import words

VERBS_BY_KIND = {
    "problem": words(
        """fix debug address investigate solve resolve happen fail crash prevent cause reproduce occur handle repair
        block hang identify"""
    ),
    "change": words(
        """commit push merge squash amend revert undo redo rollback roll test review verify check validate release ship
        work break tidy clean polish simplify shorten improve refactor try tag"""
    ),
    "proposal": words("do implement go apply execute plan proceed build create start"),
    "file": words("open read rename move delete remove edit"),
    "project": words("install deploy publish host"),
}
# These choose among things that were listed.
PICKING_WORDS = words("one ones both all each rest others other two three former latter")
