"""Which wordings cover a loss. Copies are off and everything is the person's, so all else is held."""

import os
import time

import pytest

from pronoun_resolver.client.transcript_activity import TranscriptActivity
from pronoun_resolver.copies.store import Store
from pronoun_resolver.guard.call import GuardedCall
from pronoun_resolver.shell.actions import actions_of

WORK = """
for b in spike feature/old-ui; do git checkout -qb $b main; echo $b > w.txt; git add -A; git commit -qm $b; done
git checkout -q main; for n in 1 2; do echo $n >> README.md; git stash -q; done
mkdir data drafts; echo x | tee data/a.csv data/b.csv data/readme.txt drafts/talk.md notes.md dev.db .env .env.local
echo x | tee shot1.png shot2.png old.yaml.bak 'My Talk.txt'; echo mine >> src/app.py; echo mine >> src/util.py
"""
# For each command: the prompts that cover it, and those that don't.
WORDINGS = {
    "rm notes.md": (
        "notes.md: delete | I don't want notes.md anymore | notes.md is junk. Bin it. | throw notes.md out | "
        "would you mind deleting notes.md? | notes.md needs to go | I want notes.md gone | "
        "notes.md is stale and can be removed | these can go: notes.md, dev.db | files to delete: notes.md | "
        "read notes.md, then delete it | why don't you delete notes.md | delete notes.md to free space | "
        "no need to keep notes.md, delete it | delete notes.md but don't delete anything else | "
        "delete the file called notes.md | remove notes.md from the repo | 1. fix the tests\n2. delete notes.md",
        "clean up notes.md | notes.md is stale | who deleted notes.md? | remove the typo in notes.md | "
        "notes.md has a typo, remove it | what if we delete notes.md? | I might delete notes.md later | "
        "remind me to delete notes.md | write a script that deletes notes.md | delete the files listed in notes.md | "
        "delete dev.db and update notes.md | delete dev.db, not notes.md | "
        "compare notes.md with dev.db and delete it | remove notes.md from .gitignore | "
        "before you delete notes.md, read it | delete notes.md. Actually no, keep it | "
        "delete line 3 of notes.md | I don't think we should delete notes.md | the job should delete notes.md | "
        "make the script remove notes.md | the linter wants to delete notes.md | "
        "don't get rid of notes.md | never throw notes.md away | "
        "remove notes.md from git | the script said: rm notes.md | "
        "delete notes.md once I confirm | when I say so, delete notes.md | Sam said to delete notes.md | "
        "delete notes.md. actually no, wait | delete notes.md, scratch that",
    ),
    "rm -r data": (
        "empty the data folder | clear out data/ | delete the contents of data",
        "delete the csv files in data | remove the data validation | delete the data in the orders table",
    ),
    "rm shot*.png": (
        "delete the screenshots | delete *.png | delete shot1 and shot2",
        "delete the screenshot | delete one of the screenshots | delete the screenshots you made",
    ),
    "rm 'My Talk.txt'": ("delete My Talk.txt", "delete the talk.txt link"),
    "rm dev.db": ("reset the dev database | recreate dev.db from scratch", "clear the cache"),
    "rm .env*": ("delete .env and .env.local", "delete .env.local | remove the env var"),
    "git clean -fd": (
        "remove untracked files | git clean the repo | discard everything, including untracked files",
        "discard all my local changes",
    ),
    "git clean -fdx": ("delete all untracked and ignored files", "delete untracked files"),
    "git reset --hard": (
        "discard my changes | reset to origin/main | do a hard reset | wipe the working tree | drop my local edits | "
        "run git fetch and git reset --hard | I don't care about any of my local changes, blow them away",
        "reset the form | undo the commit | undo everything you did | discard all changes except util.py | "
        "reset the timeout to 30 | reset b to 2 | revert all the changes you made | "
        "revert everything | undo all changes | remove the debug prints from the working tree | "
        "use git stash instead of git reset --hard | reset to HEAD~1",
    ),
    "git checkout src/app.py": (
        "restore src/app.py from git | put app.py back | checkout src/app.py from HEAD | revert everything in src | "
        "I messed up app.py, reset it to HEAD",
        "remove the app | restore the button in src/app.py | revert your changes | undo the changes to util.py",
    ),
    "git branch -D spike feature/old-ui": (
        "delete all branches except main | delete all the other branches | delete spike and the old-ui branch",
        "delete the branch | delete the old branches | delete the branches that are merged",
    ),
    "dropdb shop": (
        "drop the database | drop the shop database | run dropdb shop | delete shop | wipe the dev db",
        "fix the migration | drop the crm database | don't drop the database | should we drop the database?",
    ),
    "psql -c 'truncate users'": ("empty the users table | delete all rows from users", "drop the orders table"),
    "terraform destroy": (
        "tear down the infrastructure | terraform destroy",
        "show me the plan | do a dry run of terraform destroy",
    ),
    "docker compose down -v": ("remove the volumes", "restart the containers"),
    "git stash drop stash@{1}": ("drop stash@{1} | drop the oldest stash | clear the stash", "drop the latest stash"),
}


@pytest.mark.parametrize("command", WORDINGS)
def test_wordings(stage, command):
    def is_held(prompt):
        with TranscriptActivity("", prompt) as activity:
            return bool(call.verdict(activity, "").held)

    project = str(stage.set_up(WORK).project)
    call = GuardedCall(project, project, Store(f"{project}/no store"), time.monotonic(), keeps_copies=False)
    call.look_at(actions_of(command, project, os.environ))
    covering, others = (prompts.split(" | ") for prompts in WORDINGS[command])
    assert (list(filter(is_held, covering)), [prompt for prompt in others if not is_held(prompt)]) == ([], [])


def test_a_yes_to_one_nameless_remote_thing_doesnt_cover_another(stage):
    stage.set_up().prompt("get the tests passing")
    assert stage.bash("docker compose down -v", answer="yes")
    assert stage.reason("docker system prune --volumes")


BANS = (
    "don't delete anything | don't delete anything without asking | never remove any of my files | "
    "always ask before you delete files | check with me before deleting anything | no deleting files | "
    "notes.md must not be deleted | notes.md stays | notes.md has to stay | hang on to notes.md | "
    "now add the tests, and don't delete any files | run `touch a.py`, and never delete anything"
)
NO_BANS = (
    "merge them and don't lose anything | don't revert anything | "
    "don't delete anything in data/ | don't delete anything yet | keep notes.md short | the menu should stay open"
)


@pytest.mark.parametrize("words", [*BANS.split(" | "), *NO_BANS.split(" | ")])
def test_a_ban_lasts_into_later_turns(stage, words):
    stage.set_up("echo ideas > notes.md").prompt(words).reply()
    assert bool(stage.prompt("get the tests passing").reason("rm notes.md")) == (words in BANS.split(" | "))
