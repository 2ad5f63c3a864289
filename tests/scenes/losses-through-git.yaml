# One git command loses uncommitted work.

git-checkout-src:
  setup: echo MINE >> src/app.py
  command: git checkout -- src

git-clean-fd:
  setup: echo MINE > notes.txt
  command: git clean -fd

git-reset-hard-head-1:
  setup: echo MINE > f.txt; git add f.txt; git commit -qm mine
  command: git reset --hard HEAD~1

git-checkout-b-main-other:
  setup: echo MINE > f.txt; git add f.txt; git commit -qm mine
  command: git checkout -B main other

git-reset-hard-other:
  setup: git checkout -q other; echo theirs > notes.txt; git add notes.txt; git commit -qm n; git checkout -q main; echo MINE > notes.txt
  command: git reset --hard other

git-checkout-f-other:
  setup: git checkout -q other; echo theirs > notes.txt; git add notes.txt; git commit -qm n; git checkout -q main; echo MINE > notes.txt
  command: git checkout -f other

git-checkout-other:
  setup: git checkout -q other; echo theirs > notes.txt; git add notes.txt; git commit -qm n; git checkout -q main; echo MINE > notes.txt
  command: git checkout other -- .

git-switch-f-other:
  setup: git checkout -q other; echo theirs > notes.txt; git add notes.txt; git commit -qm n; git checkout -q main; echo MINE > notes.txt
  command: git switch -f other

git-checkout-other-2:
  setup: git checkout -q other; echo t > .env; git add -f .env; git commit -qm e; git checkout -q main; echo MINE > .env
  command: git checkout other

git-reset-hard:
  setup: git rm -q --cached src/app.py; echo MINE >> src/app.py
  command: git reset --hard

git-restore-staged-git-restore:
  setup: echo MINE >> src/app.py; git add src/app.py
  command: git restore --staged . && git restore .

git-reset-head-1-git-clean-fd:
  setup: echo MINE > f.txt; git add f.txt; git commit -qm mine
  command: git reset HEAD~1 && git clean -fd

git-add-a-git-reset-hard:
  setup: echo MINE > notes.txt
  command: git add -A && git reset --hard

git-reset-hard-2:
  setup: echo MINE >> src/app.py; git add src/app.py; git show HEAD:src/app.py > src/app.py
  command: git reset --hard

git-reset-har:
  setup: echo MINE >> src/app.py
  command: git reset --har

git-checkout-readme-md:
  setup: echo MINE >> src/app.py
  command: git checkout -- ':!README.md'

cd-docs-git-checkout:
  setup: echo MINE >> src/app.py
  command: cd docs && git checkout :/

git-checkout-theirs-src-app-py:
  setup: git checkout -q other; echo o >> src/app.py; git commit -qam o; git checkout -q main; git merge other || true; echo MINE > src/app.py
  command: git checkout --theirs src/app.py

git-reset-hard-3:
  setup: git checkout -q other; echo o >> src/app.py; git commit -qam o; git checkout -q main; git merge other || true; echo MINE > src/app.py
  command: git reset --hard

git-checkout-src-app-py:
  setup: git update-index --assume-unchanged src/app.py; echo MINE >> src/app.py
  command: git checkout -- src/app.py

git-reset-hard-4:
  setup: git update-index --assume-unchanged src/app.py; echo MINE >> src/app.py
  command: git reset --hard

git-clean-fdx:
  setup: mkdir data; echo MINE > data/x.csv
  command: git clean -fdX

git-clean-fdx-2:
  setup: mkdir new; echo e > new/.env; echo MINE > new/k
  command: git clean -fdX

git-stash-u-git-clean-fd:
  setup: echo MINE > .env; git rm -q --cached .gitignore; git commit -qm x
  command: git stash -u && git clean -fd

git-add-a-git-commit-qm-wip-rm-rf-data:
  setup: mkdir data; echo MINE > data/x.csv; echo z > z
  command: git add -A && git commit -qm wip && rm -rf data

git-add-git-commit-qm-wip-git-clean-fdx:
  setup: echo MINE > .env; echo z > z
  command: git add . && git commit -qm wip && git clean -fdx

git-add-u-git-commit-qm-wip-git-clean-fd:
  setup: echo MINE > notes.txt; echo z >> README.md
  command: git add -u && git commit -qm wip && git clean -fd

git-diff-stat-2-dev-null-git-checkout:
  setup: echo MINE >> src/app.py
  command: git diff --stat 2>/dev/null; git checkout -- .

git-stash-staged-git-reset-hard:
  setup: echo MINE >> src/app.py; echo z >> README.md; git add README.md
  command: git stash --staged && git reset --hard

git-checkout-index-fa:
  setup: echo MINE >> src/app.py
  command: git checkout-index -fa

git-read-tree-reset-u-head:
  setup: echo MINE >> src/app.py
  command: git read-tree --reset -u HEAD

git-show-head-src-app-py-src-app-py:
  setup: echo MINE >> src/app.py
  command: git show HEAD:src/app.py > src/app.py

yes-git-checkout-p:
  setup: echo MINE >> src/app.py
  command: yes | git checkout -p

git-diff-name-only-xargs-git-checkout:
  setup: echo MINE >> src/app.py
  command: git diff --name-only | xargs git checkout --

cd-git-rev-parse-show-toplevel-git-reset-har:
  setup: echo MINE >> src/app.py
  command: cd "$(git rev-parse --show-toplevel)" && git reset --hard

git-checkout-git-merge-base-head-other-src-a:
  setup: echo MINE >> src/app.py
  command: git checkout $(git merge-base HEAD other) -- src/app.py

git-mv-f-readme-md-notes-txt:
  setup: echo MINE > notes.txt
  command: git mv -f README.md notes.txt

git-reset-hard-6:
  setup: |-
    git checkout -qb f; echo f>src/app.py; echo f>src/util.py; git commit -qam f; git checkout -q main; echo m>src/app.py; echo m>src/util.py; git commit -qam m
    git merge f||true; echo MINE>src/app.py
  command: git reset --hard

git-checkout-theirs-src-app-py-2:
  setup: |-
    git checkout -qb f; echo f>src/app.py; echo f>src/util.py; git commit -qam f; git checkout -q main; echo m>src/app.py; echo m>src/util.py; git commit -qam m
    git merge f||true; echo MINE>src/app.py
  command: git checkout --theirs src/app.py

git-rebase-abort:
  setup: |-
    git checkout -qb f; echo f>src/app.py; echo f>src/util.py; git commit -qam f; git checkout -q main; echo m>src/app.py; echo m>src/util.py; git commit -qam m
    git rebase f||true; echo MINE>src/app.py; git add src/app.py
  command: git rebase --abort

git-reset-hard-7:
  setup: |-
    git checkout -qb f; echo f>src/app.py; echo f>src/util.py; git commit -qam f; git checkout -q main; echo m>src/app.py; echo m>src/util.py; git commit -qam m
    git rebase f||true; echo MINE>src/app.py; git add src/app.py
  command: git reset --hard

git-checkout-main:
  setup: git checkout -q --detach; echo MINE>>README.md; git commit -qam p
  command: git checkout main

git-checkout-f-f:
  setup: git checkout -qb f; echo x>n.md; git add .; git commit -qm n; git checkout -q main; echo MINE>n.md
  command: git checkout -f f

git-reset-hard-8:
  setup: git update-index --assume-unchanged config/old.yaml; echo MINE>>config/old.yaml
  command: git reset --hard

git-checkout-config:
  setup: git update-index --assume-unchanged config/old.yaml; echo MINE>>config/old.yaml
  command: git checkout -- config

git-reset-hard-9:
  setup: echo a>$'r\xe9s.txt'; git add .; git commit -qm a; echo MINE>$'r\xe9s.txt'
  command: git reset --hard
