"""How people speak of files, changes, stashes and branches."""

from __future__ import annotations

from . import words

ALL_WORDS = words("all every everything anything both each any whole entire")
# These narrow nothing.
WHOLE_WORDS = words("whole entire local existing current remaining git own")
LOCAL_WORDS = words("my local uncommitted unstaged staged pending working")
RECENT_WORDS = words("your last latest recent that this those these previous")
UNTRACKED_WORDS = words("untracked uncommitted")
IGNORED_WORDS = words("ignored gitignored")

CHANGE_NOUNS = words("change changes edit edits modification modifications work tweak tweaks diff wip")
FOLDER_NOUNS = words("folder folders directory directories dir dirs worktree")
FILE_NOUNS = FOLDER_NOUNS | words("file files content contents stuff thing things one ones script scripts document doc")
HOLDER_NOUNS = FOLDER_NOUNS | words("git index commit list readme docs config gitignore pr")
MASS_NOUNS = words("stuff data work content wip")
EVERYWHERE_NOUNS = words("repo repository project disk here tree machine branch root")
VERSION_NOUNS = words("head git main master origin remote upstream commit version")
TREE_NOUNS = words("branch repo repository tree local main master head back everything")
MAKING_VERBS = words("made created generated added wrote did changed introduced")
NOUNS_BY_KIND = {"stash": words("stash stashes"), "branch": words("branch branches")}
COMMIT_NOUNS = words("commit commits")
REPOSITORY_NOUNS = words("repo repository clone history")
ROW_NOUNS = words("rows records data entries everything")
REMOTE_NOUNS = {
    "database": words("database databases db schema table tables"),
    "volume": words("volume volumes claim claims pvc pvcs"),
    "namespace": words("namespace namespaces"),
    "infrastructure": words("infrastructure infra stack environment env resources deployment"),
    "store": words("copies"),
}
# These say that a remote thing is the one at hand.
AT_HAND_WORDS = words("dev development local docker compose terraform postgres mysql sqlite")
# With one of these "the ... files" are those that the reply listed.
AS_LISTED_WORDS = words("unused old stale dead obsolete listed unneeded duplicate other")
# These judge files, and don't say which: "the junk", "temp files".
JUNK_NOUNS = words("junk clutter cruft mess garbage trash rubbish crap debris leftover leftovers scraps")
JUNK_WORDS = JUNK_NOUNS | words(
    "temp tmp temporary scratch throwaway stray extra unnecessary unwanted useless redundant outdated random"
)
WORKSPACE_NOUNS = words("repo repository project root tree codebase workspace folder directory dir")
# These lie within a file, so no file goes with them.
CODE_NOUNS = words(
    """import function method class field line comment variable constant parameter argument flag option check call
    statement print logging section paragraph sentence entry key property attribute type dependency reference code
    logic button label link wrapper fallback block case assertion warning prop hook route endpoint"""
)
EDITING_VERBS = words(
    """add append extend edit update rewrite reword refactor restructure reorder sort format reformat simplify shorten
    polish translate merge"""
)
STOPPING_VERBS = words("kill pkill uninstall")
OVERWRITING_VERBS = words("overwrite truncate clear empty wipe recreate regenerate")
TIDYING_VERBS = words("clean cleanup clean-up tidy declutter housekeeping")
# These verbs take back work, and so speak of the assistant's. "Discard" and "drop" speak of anyone's.
UNDOING_VERBS = words("revert undo rollback roll back")

_PICTURES = words("png jpg jpeg gif webp heic")
ENDINGS_BY_NOUN = {
    **dict.fromkeys(("image", "picture", "photo", "screenshot"), _PICTURES),
    **dict.fromkeys(("database", "db"), words("db sqlite sqlite3 db-wal db-shm sqlite-wal sqlite-shm")),
    "markdown": words("md"),
    "backup": words("bak orig"),
    "dump": words("sql dump"),
    "archive": words("zip tar tgz gz"),
}
