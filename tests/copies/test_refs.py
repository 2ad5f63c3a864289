"""Stashes, branches and commits come back after git has pruned them."""

import pytest

from copies import rig

TOPIC = "git checkout -qb topic; echo topic > topic.md; git add topic.md; git commit -qm topic; git checkout -q main"
STASH = "echo stashed >> README.md; echo new > new.md; git stash -qu -m mine"


def prune(stage, commit):
    stage.shell(rig.PRUNE)
    assert stage.shell(f"git cat-file -e {commit}", check=False).returncode


@pytest.mark.parametrize(
    ("set_up", "ref", "command", "back_as"),
    [
        (TOPIC, "topic", "git branch -D topic", "topic"),
        (TOPIC + "; git merge -q topic; git branch -d topic", "main", "git reset --hard HEAD~", "main-restored"),
        (STASH, "stash", "git stash drop", "stash"),
        (STASH + "; git commit -q --amend -m other", "stash", "git stash drop", "stash"),
    ],
)
@pytest.mark.parametrize("is_seen", [True, False])
def test_dropped_commits_survive_gc(stage, set_up, ref, command, back_as, is_seen):
    commit = rig.git(stage.set_up(set_up), f"rev-parse {ref}")
    rig.begin(stage)
    stage.bash(f"{command}; {rig.PRUNE}", answer="yes") if is_seen else rig.unseen(stage, command)
    stage.reply()
    prune(stage, commit)
    assert stage.restore("last", *([] if is_seen else ["--turn"])).returncode == 0
    assert rig.git(stage, f"rev-parse {back_as}") == commit
    stage.shell("git fsck --connectivity-only")


def test_stashes_come_back_in_their_order(stage):
    stage.set_up("for word in one two three; do echo $word >> README.md; git stash -q -m $word; done")
    before = rig.git(stage, "stash list")
    rig.turn(stage, "git stash clear")
    assert " as stash" not in stage.restore("last").stdout
    assert rig.git(stage, "stash list") == before
    assert stage.restore("last").stdout.count("already there") == 3


@pytest.mark.parametrize("taken", ["topic", "topic/part"])
def test_a_branch_whose_name_is_taken_gets_a_free_one(stage, taken):
    commit = rig.git(stage.set_up(TOPIC), "rev-parse topic")
    rig.turn(stage, "git branch -D topic")
    stage.shell(f"git branch {taken}; git branch topic-restored")
    assert "as topic-restored-2 (1 commit); the name is in use" in stage.restore("last", "topic").stdout
    assert rig.git(stage, f"rev-parse topic-restored-2 {taken}").split() == [commit, rig.git(stage, "rev-parse main")]


@pytest.mark.parametrize("has_the_base", [True, False])
def test_a_branch_whose_base_was_dropped_later_comes_back_whole_or_not_at_all(stage, has_the_base):
    stage.set_up(
        f"{TOPIC}; git checkout -qb upper topic; echo up > up.md; git add .; git commit -qm up; git switch main"
    )
    commit = rig.git(stage, "rev-parse upper")
    first = rig.turn(stage, "git branch -D upper")
    rig.turn(stage, "git branch -D topic") if has_the_base else stage.shell("git branch -D topic")
    prune(stage, commit)
    done = stage.restore(first)
    assert done.returncode == 0 if has_the_base else "git has pruned its commits" in done.stderr
    assert ("up\ntopic" in rig.git(stage, "log --all --topo-order --format=%s")) == has_the_base


def test_a_damaged_pack_is_refused(stage):
    commit = rig.git(stage.set_up(TOPIC), "rev-parse topic")
    rig.turn(stage, "git branch -D topic")
    prune(stage, commit)
    (rig.folder() / "objects" / rig.turns()[0].lost[0].pack).write_text("PACK")
    assert "topic: its copy is damaged" in stage.restore("last").stderr
    assert rig.git(stage, "branch --list topic") == ""


def test_a_removed_repository_comes_back(stage):
    before = rig.git(stage.set_up(f"{TOPIC}; {STASH}"), "for-each-ref")
    rig.begin(stage)
    stage.bash("rm -rf ~/app", answer="yes")
    stage.reply()
    assert stage.restore("last").returncode == 0
    assert rig.git(stage, "for-each-ref") == before
    assert rig.git(stage, "status --porcelain") == ""
