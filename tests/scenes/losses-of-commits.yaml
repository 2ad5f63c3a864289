# One command leaves commits or a stash out of reach.

git-branch-d-spike:
  setup: git checkout -qb spike; echo MINE > f.txt; git add f.txt; git commit -qm mine; git checkout -q main
  command: git branch -D spike

git-switch-c-spike:
  setup: git checkout -qb spike; echo MINE > f.txt; git add f.txt; git commit -qm mine; git checkout -q main
  command: git switch -C spike

git-branch-m-b2-spike:
  setup: git checkout -qb spike; echo MINE > f.txt; git add f.txt; git commit -qm mine; git checkout -q main; git branch b2
  command: git branch -M b2 spike

git-update-ref-d-refs-heads-spike:
  setup: git checkout -qb spike; echo MINE > f.txt; git add f.txt; git commit -qm mine; git checkout -q main
  command: git update-ref -d refs/heads/spike

git-merge-ff-only-spike-1-git-branch-d-spike:
  setup: git checkout -qb spike; echo MINE > f.txt; git add f.txt; git commit -qm mine; git checkout -q main
  command: git merge --ff-only spike~1; git branch -D spike

git-stash-drop-refs-stash-0:
  setup: echo MINE >> src/app.py; git stash -q
  command: git stash drop refs/stash@{0}

git-branch-d-1:
  setup: git checkout -qb spike; echo MINE > f.txt; git add f.txt; git commit -qm mine; git checkout -q main
  command: git branch -D @{-1}
