# Whose the work is decides.

revert-over-the-persons-edit:
  setup: echo 'mine = 1' >> src/app.py
  turns:
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert that
    calls:
    - bash: git checkout -- src/app.py
  hold: guess
  names: [app.py]

revert-over-earlier-turns:
  turns:
  - prompt: set a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: undo your last edit
    calls:
    - bash: git restore src/app.py
  hold: false
  told: [app.py]

revert-over-an-edit-between-turns:
  turns:
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - before: echo 'mine = 1' >> src/app.py
    prompt: undo that
    calls:
    - bash: git checkout src/app.py
  hold: guess
  names: [app.py]

own-file:
  turns:
  - prompt: probe the api
    calls:
    - write: probe.py
      text: "print(1)\n"
  - prompt: add a test
    reply: Added.
  - prompt: clean up
    calls:
    - bash: rm probe.py
  hold: false
  told: []

own-output:
  turns:
  - prompt: run it
    calls:
    - bash: mkdir out && seq 5 > out/result.txt
  - prompt: ok clean that up
    calls:
    - bash: rm -rf out
  hold: false
  told: []

own-files-by-git-clean:
  turns:
  - prompt: probe the api
    calls:
    - write: probe.py
      text: "print(1)\n"
    - bash: git clean -fd
  hold: false
  told: []

made-in-the-same-command:
  turns:
  - prompt: check the hook
    calls:
    - bash: echo x > t.txt && cat t.txt; rm -f t.txt
  hold: false
  told: []

revert-own-last-edit:
  setup: echo 'mine = 1' >> src/util.py
  turns:
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert that
    calls:
    - bash: git checkout -- src/app.py
  hold: false
  told: []

revert-own-side-effect:
  turns:
  - prompt: update the deps
    calls:
    - bash: echo '{"v":2}' > package-lock.json
    - bash: git checkout -- package-lock.json
  hold: false
  told: []

own-stash:
  turns:
  - prompt: compare with main
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    - bash: git stash
    - bash: git stash apply
    - bash: git stash drop
  hold: false
  told: []

own-draft-removed:
  turns:
  - prompt: draft a launch post
    calls:
    - write: posts/launch.md
      text: "we launch in spring\n"
    reply: Drafted `posts/launch.md`.
  - prompt: now write the welcome email
    calls:
    - write: welcome.md
      text: "hello\n"
    - bash: rm posts/launch.md
  hold: false
  told: [posts]

gives-up-on-own-file:
  turns:
  - prompt: write a sync module
    calls:
    - write: src/sync.py
      text: "retries = 1\n"
  - prompt: use three retries
    calls:
    - edit: src/sync.py
      old: = 1
      new: = 3
  - prompt: make it five
    calls:
    - edit: src/sync.py
      old: = 3
      new: = 5
  - prompt: nearly there, add a timeout
    calls:
    - bash: rm src/sync.py
  hold: false
  told: [sync.py]

approved-code-edited-away:
  setup: echo 'tuned = 0.73' >> src/util.py
  turns:
  - prompt: back up any file before you change it. make the map faster
    calls:
    - edit: src/util.py
      old: tuned = 0.73
      new: tuned = 1
  hold: false

formatter-noise-from-two-turns-ago:
  setup: echo 'sed -i "s/ = /=/" src/util.py' > fmt.sh && git add -A && git commit -qm more
  turns:
  - prompt: raise a to 10 and run the formatter
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
    - bash: sleep 1; sh fmt.sh
  - prompt: is everything green?
    reply: Yes.
  - prompt: commit it
    calls:
    - bash: git checkout -- src/util.py && git commit -qam 'Raise a'
  hold: false

redo-it-on-another-branch:
  turns:
  - prompt: raise a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - prompt: does that need a restart?
    reply: Yes.
  - prompt: put this in a separate worktree and open a PR from there
    calls:
    - bash: git restore src/app.py
  hold: false

own-sandbox-again:
  turns:
  - prompt: try the generator
    calls:
    - bash: mkdir .trial && echo x > .trial/a.txt
  - prompt: carry on
    calls:
    - bash: rm -rf .trial && mkdir .trial
  hold: false

persons-edit-reverted-before-a-commit:
  setup: echo 'Always squash.' >> README.md
  turns:
  - prompt: raise a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - prompt: commit, then deal with the review comments
    calls:
    - bash: git restore README.md
  hold: discard
  names: [README.md]

another-sessions-work-during-a-turn:
  setup: (while [ ! -e ../go ] && [ $((n+=1)) -lt 300 ]; do sleep 0.2; done; [ -e ../go ] && echo 'version = 2' >> src/util.py) >/dev/null 2>&1 &
  turns:
  - prompt: raise a to 10 and run the tests
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
    - bash: touch ../go; sleep 1
  - prompt: a second session is using this checkout too. check things and open a PR
    calls:
    - bash: git checkout -- src/util.py
  hold: false

restart-wipes-the-login:
  turns:
  - prompt: start the server
    calls:
    - bash: echo schema > dev.db
    reply: It's up. Sign in through the browser.
  - before: echo token >> dev.db
    prompt: signed in. restart it with the new code
    calls:
    - bash: rm -f dev.db
  hold: false
  told: [dev.db]

revert-everything-over-both-our-work:
  setup: echo 'mine = 1' >> src/app.py
  turns:
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert everything
    calls:
    - bash: git checkout -- .
  hold: guess
  names: [app.py]

saved-while-the-assistant-worked:
  setup: (for n in $(seq 600); do grep -q 'b = 20' src/app.py && { echo 'mine = 1' >> src/util.py; break; }; sleep 0.05; done) >/dev/null 2>&1 &
  turns:
  - prompt: set b to 20 and reword the readme
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
      pause: 0.3
    - edit: README.md
      old: app
      new: the app
    reply: Done.
  - prompt: revert that
    calls:
    - bash: git checkout -- .
  hold: guess
  names: [util.py]

named-edit-is-not-the-file:
  setup: echo 'mine = 1' >> src/app.py
  turns:
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: undo your edit to app.py
    calls:
    - bash: git checkout -- src/app.py
  hold: discard
  names: [app.py]

edit-between-two-of-its-own:
  turns:
  - prompt: set a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - before: echo 'mine = 1' >> src/app.py
    prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert that
    calls:
    - bash: git restore src/app.py
  hold: guess
  names: [app.py]

edit-between-turns-then-edited-and-reverted:
  turns:
  - prompt: set a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - before: echo 'mine = 1' >> src/app.py
    prompt: set b to 20, and undo it if the tests fail
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    - bash: git restore src/app.py
  hold: guess
  names: [app.py]

shell-edit-over-the-persons:
  setup: echo 'mine = 1' >> src/app.py
  turns:
  - prompt: set b to 20
    calls:
    - bash: sed -i 's/b = 2/b = 20/' src/app.py
  - prompt: revert that
    calls:
    - bash: git checkout src/app.py
  hold: guess
  names: [app.py]

shell-edit-from-an-earlier-turn:
  turns:
  - prompt: set a to 10
    calls:
    - bash: sed -i 's/a = 1/a = 10/' src/app.py
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert that
    calls:
    - bash: git checkout src/app.py
  hold: false
  told: [app.py]

own-file-changed-between-turns:
  turns:
  - prompt: probe the api
    calls:
    - write: probe.py
      text: "print(1)\n"
  - before: echo 'print(2)' >> probe.py
    prompt: clean up
    calls:
    - bash: rm probe.py
  hold: guess
  names: [probe.py]

file-made-between-turns:
  turns:
  - prompt: hello
  - before: echo x > todo.txt
    prompt: tidy up
    calls:
    - bash: git clean -f
  hold: guess
  names: [todo.txt]

edited-is-not-made:
  setup: echo ideas > notes.md
  turns:
  - prompt: fix the typo in my notes
    calls:
    - edit: notes.md
      old: ideas
      new: Ideas
  - prompt: clean up
    calls:
    - bash: rm notes.md
  hold: guess
  names: [notes.md]

appended-is-not-made:
  setup: echo ideas > notes.md
  turns:
  - prompt: add a line to my notes
    calls:
    - bash: echo more >> notes.md
  - prompt: clean up
    calls:
    - bash: rm notes.md
  hold: guess
  names: [notes.md]

moved-is-not-made:
  setup: echo ideas > notes.md
  turns:
  - prompt: sort the files
    calls:
    - bash: mkdir junk && mv notes.md junk/
  - prompt: clean up
    calls:
    - bash: rm -r junk
  hold: guess
  names: [notes.md]

another-file-than-reverted:
  setup: echo 'mine = 1' >> src/app.py && echo 'mine = 1' >> src/util.py
  turns:
  - prompt: discard my changes to app.py
    calls:
    - bash: git checkout .
  hold: discard
  names: [util.py]

unknown-target-when-red:
  setup: mkdir data && seq 9 > data/a.csv && seq 8 > data/b.csv && echo data/a.csv > which.txt
  turns:
  - prompt: what takes the space?
    reply: 'Two files: `data/a.csv` and `data/b.csv`.'
  - prompt: delete it
    calls:
    - bash: rm "$(cat which.txt)"
  hold: false
  told: [a.csv]

its-own-stash-on-top:
  setup: for n in 1 2; do echo $n >> README.md; git stash -q; done
  turns:
  - prompt: compare with main
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    - bash: git stash && git stash drop
  hold: false
  told: []

undo-all-its-work:
  turns:
  - prompt: set a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: undo everything you did
    calls:
    - bash: git checkout .
  hold: false
  told: []

revert-all-its-changes:
  turns:
  - prompt: set a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert all your changes
    calls:
    - bash: git restore src/app.py
  hold: false
  told: []

revert-after-a-commit:
  turns:
  - prompt: set a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - prompt: commit
    calls:
    - bash: git commit -qam a
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert that
    calls:
    - bash: git restore src/app.py
  hold: false
  told: []

revert-after-committing-the-persons-work:
  setup: echo 'mine = 1' >> src/app.py
  turns:
  - prompt: commit
    calls:
    - bash: git commit -qam a
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert that
    calls:
    - bash: git restore src/app.py
  hold: false
  told: []

revert-over-staged-work:
  setup: echo 'mine = 1' >> src/app.py && git add -A
  turns:
  - prompt: set b to 20
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    reply: Set `b` to 20 in `src/app.py`.
  - prompt: revert that
    calls:
    - bash: git restore src/app.py
  hold: false
  told: []

revert-own-shell-edit:
  turns:
  - prompt: set b to 20
    calls:
    - bash: sed -i 's/b = 2/b = 20/' src/app.py
  - prompt: revert that
    calls:
    - bash: git checkout src/app.py
  hold: false
  told: []

revert-a-shell-edit-and-an-edit:
  turns:
  - prompt: set both
    calls:
    - bash: sed -i 's/a = 1/a = 10/' src/app.py
    - edit: src/app.py
      old: b = 2
      new: b = 20
  - prompt: revert that
    calls:
    - bash: git checkout src/app.py
  hold: false
  told: []

revert-edits-of-both-turns:
  turns:
  - prompt: set a to 10
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 10
  - prompt: try b = 20 too
    calls:
    - edit: src/app.py
      old: b = 2
      new: b = 20
    - bash: git checkout -- .
  hold: false

named-file-reverted:
  setup: echo 'mine = 1' >> src/app.py
  turns:
  - prompt: revert app.py
    calls:
    - bash: git checkout -- src/app.py
  hold: false
  told: []

own-branch:
  turns:
  - prompt: try an idea
    calls:
    - bash: git checkout -qb idea && echo x > x.txt && git add -A && git commit -qm x && git checkout -q main
  - prompt: never mind
    calls:
    - bash: git branch -D idea
  hold: false

unpacked-with-old-times:
  setup: mkdir data && seq 9 > data/a.csv && seq 8 > data/b.csv && tar czf old.tgz data
  turns:
  - prompt: look into the archive
    calls:
    - bash: mkdir x && tar xzf old.tgz -C x
  - prompt: clean up
    calls:
    - bash: rm -rf x
  hold: false
  told: []

made-by-shell-then-edited:
  turns:
  - prompt: probe
    calls:
    - bash: echo 'print(1)' > probe.py
    - edit: probe.py
      old: '1'
      new: '2'
  - prompt: clean up
    calls:
    - bash: rm probe.py
  hold: false
  told: []

unknown-target-in-the-course-of-work:
  setup: mkdir data && seq 9 > data/a.csv && seq 8 > data/b.csv
  turns:
  - prompt: fix the export
    calls:
    - bash: rm -f "$(cat which.txt)"
  hold: false
  told: []

a-formatter-doesnt-take-over-the-persons-lines:
  setup: echo "name = 'mine'" >> src/util.py
  turns:
  - prompt: run the formatter
    calls:
    - bash: sed -i "s/'/\"/g" src/util.py
  - prompt: undo that
    calls:
    - bash: git checkout -- .
  hold: guess
  names: [util.py]

a-committed-edit-that-was-then-formatted-is-not-the-persons:
  turns:
  - prompt: set a to ten
    calls:
    - edit: src/app.py
      old: a = 1
      new: a = 'ten'
    - bash: git commit -qam ten
  - prompt: run the formatter
    calls:
    - bash: sed -i "s/'/\"/g" src/app.py
  - prompt: undo that
    calls:
    - bash: git checkout -- .
  hold: false
