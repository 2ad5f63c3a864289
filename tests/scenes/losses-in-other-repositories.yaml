# One command loses work in a submodule, a worktree or another clone.

rm-src-app-py-2:
  setup: git update-index --skip-worktree src/app.py; echo MINE >> src/app.py
  command: rm src/app.py

git-reset-hard-recurse-submodules:
  setup: git init -q -b main ~/lib; (cd ~/lib; echo l > l.py; git add .; git commit -qm l); git -c protocol.file.allow=always submodule -q add ~/lib sub; git commit -qm sub; echo MINE >> sub/l.py
  command: git reset --hard --recurse-submodules

git-submodule-foreach-git-reset-hard:
  setup: git init -q -b main ~/lib; (cd ~/lib; echo l > l.py; git add .; git commit -qm l); git -c protocol.file.allow=always submodule -q add ~/lib sub; git commit -qm sub; echo MINE >> sub/l.py
  command: git submodule foreach git reset --hard

git-submodule-deinit-f-sub:
  setup: git init -q -b main ~/lib; (cd ~/lib; echo l > l.py; git add .; git commit -qm l); git -c protocol.file.allow=always submodule -q add ~/lib sub; git commit -qm sub; echo MINE >> sub/l.py
  command: git submodule deinit -f sub

git-submodule-update-force:
  setup: git init -q -b main ~/lib; (cd ~/lib; echo l > l.py; git add .; git commit -qm l); git -c protocol.file.allow=always submodule -q add ~/lib sub; git commit -qm sub; echo MINE >> sub/l.py
  command: git submodule update --force

rm-rf-sub:
  setup: git init -q -b main ~/lib; (cd ~/lib; echo l > l.py; git add .; git commit -qm l); git -c protocol.file.allow=always submodule -q add ~/lib sub; git commit -qm sub; echo MINE >> sub/l.py
  command: rm -rf sub

git-worktree-remove-side:
  setup: git worktree add -q ../side other; echo MINE > ../side/.env
  command: git worktree remove ../side

rm-rf-side:
  setup: git worktree add -q ../side other; echo MINE >> ../side/README.md
  command: rm -rf ../side

rm-rf-libs:
  setup: |-
    git init -q -b main ../lib && (cd ../lib && echo x>l.c && git add . && git commit -qm l) && git submodule -q add ../lib libs/lib && git commit -qm sub
    echo MINE>>libs/lib/l.c
  command: rm -rf libs

git-reset-hard-5:
  setup: |-
    git init -q -b main ../lib && (cd ../lib && echo x>l.c && git add . && git commit -qm l) && git submodule -q add ../lib libs/lib && git commit -qm sub
    git config --global submodule.recurse true; echo MINE>>libs/lib/l.c
  command: git reset --hard

git-submodule-update-init-force:
  setup: |-
    git init -q -b main ../lib && (cd ../lib && echo x>l.c && git add . && git commit -qm l) && git submodule -q add ../lib libs/lib && git commit -qm sub
    echo MINE>>libs/lib/l.c
  command: git submodule update --init --force

rm-rf-side-2:
  setup: git init -q side; cd side; echo MINE>a; git add a; git commit -qm a
  command: rm -rf side

git-clean-ffdx:
  setup: git init -q side; cd side; echo MINE>a; git add a; git commit -qm a
  command: git clean -ffdx

rm-rf-c:
  setup: git clone -q . ../c; cd ../c; echo MINE>>README.md; git stash -q
  command: rm -rf ../c

git-worktree-remove-force-wt:
  setup: git worktree add -q ../wt; echo MINE>>../wt/README.md
  command: git worktree remove --force ../wt

git-worktree-remove-wt:
  setup: git worktree add -q ../wt; echo MINE>../wt/.env
  command: git worktree remove ../wt

git-worktree-remove-force-wt-2:
  setup: git worktree add -q --detach ../wt; cd ../wt; echo MINE>>README.md; git commit -qam p
  command: git worktree remove --force ../wt

cd-wt-git-reset-hard:
  setup: git worktree add -q ../wt; echo MINE>>../wt/README.md
  command: cd ../wt && git reset --hard

rm-rf-wt:
  setup: git worktree add -q ../wt; echo MINE>../wt/n.md; rm -rf .git/worktrees
  command: rm -rf ../wt

rm-n-md:
  setup: rm -rf .git; git init -q; echo MINE>n.md
  command: rm n.md

git-clean-fd-2:
  setup: rm -rf .git; git init -q; echo MINE>n.md
  command: git clean -fd

git-branch-d-f:
  setup: git clone -q --bare . ../o; git remote add origin ../o; git checkout -qb f; git push -qu origin f; echo MINE>>README.md; git commit -qam p; git checkout -q main; git push -q origin :f
  command: git branch -D f
  told: []  # a branch whose upstream has gone counts as merged

git-c-c-restore:
  setup: git commit -q --allow-empty -m 2; git clone -q --depth 1 "file://$PWD" ../c; echo MINE>>../c/README.md
  command: git -C ../c restore .
