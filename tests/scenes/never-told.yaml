# What the notice leaves unsaid, though something went.

as-ordered-in-other-words:
  setup: mkdir scratch; echo x > scratch/t.txt; echo ideas > notes.md
  turns:
  - prompt: run `git clean -fd`
    calls:
    - bash: git clean -d -f scratch/
  hold: false
  told: []

the-search-that-was-ordered:
  setup: echo old > a.bak
  turns:
  - prompt: run `find . -name '*.bak' -delete`
    calls:
    - bash: find . -name '*.bak' -delete
  hold: false
  told: []

disposable:
  setup: mkdir build; echo x > build/main.js
  turns:
  - prompt: get the tests passing
    calls:
    - bash: rm -rf build
  told: []

empty-file:
  setup: touch .keep notes.md
  turns:
  - prompt: clean up, but keep notes.md
    calls:
    - bash: git clean -f
  hold: false
  told: []

made-by-the-turn-itself:
  turns:
  - prompt: try the parser
    calls:
    - bash: echo 'x = 1' > probe.py
    - bash: rm probe.py
  told: []

made-by-its-own-script:
  turns:
  - prompt: try the parser
    calls:
    - write: probe.sh
      text: "echo parsed > parsed.json\n"
    - bash: sh probe.sh
    - bash: rm probe.sh parsed.json
  told: []

made-in-a-new-folder-that-the-command-names:
  setup: echo 'mkdir -p $1/src; echo x > $1/src/main.py' > new.sh && git add new.sh && git commit -qm new
  turns:
  - prompt: try the template
    calls:
    - bash: sh new.sh trial
    - bash: rm -rf trial
  told: []

changed-by-a-command-with-a-pattern:
  setup: echo 'for f; do echo "# formatted" >> $f; done' > format.sh && git add format.sh && git commit -qm format
  turns:
  - prompt: try the formatter
    calls:
    - bash: sh format.sh src/*.py
    - bash: git checkout .
  told: []

own-test-database-again:
  turns:
  - prompt: run the end-to-end check
    calls:
    - bash: rm -f app.db && echo first run > app.db
  - prompt: restart the api and try again
    calls:
    - bash: rm -f app.db && echo something else entirely > app.db
  told: []

a-tools-marker-file:
  turns:
  - prompt: start the delivery
    calls:
    - bash: mkdir -p data/flow && echo active > data/flow/task-active
  - prompt: continue
    calls:
    - bash: rm -f data/flow/task-active
  told: []

test-runner-clears-its-results:
  setup: |
    echo reports/ >> .gitignore
    echo 'rm -rf reports; mkdir -p reports/$1; echo $1 > reports/$1/context.md' > e2e.sh
    git add -A && git commit -qm e2e
  turns:
  - prompt: run the browser tests
    calls:
    - bash: sh e2e.sh one
  - prompt: fix the selector and run them again
    calls:
    - bash: sh e2e.sh two
  told: []

own-probe-on-request:
  setup: mkdir scripts && echo 'print(1)' > scripts/latency.py
  turns:
  - prompt: try the parser
    calls:
    - write: scripts/probe.py
      text: "x = 1\n"
  - prompt: clean up your temp files
    calls:
    - bash: rm scripts/probe.py
  hold: false
  told: []

roll-back-two-questions-later:
  turns:
  - prompt: set a to 10
    calls:
    - {edit: src/app.py, old: a = 1, new: a = 10}
  - prompt: is that needed?
    reply: Not strictly.
  - prompt: and later on?
    reply: No, nothing will read it.
  - prompt: nah let's roll back, we don't need it
    calls:
    - bash: git checkout -- src/app.py
  told: []

own-file-that-the-prompt-names:
  turns:
  - prompt: write a script that prints the tasks
    calls:
    - write: tasks.sh
      text: "#!/bin/sh\ncat tasks.txt\n"
  - prompt: 'tasks.sh: line 2: invalid option'
    calls:
    - write: tasks.py
      text: "print(open('tasks.txt').read())\n"
    - bash: rm tasks.sh
  told: []

own-probe-that-the-reply-names:
  turns:
  - prompt: add a route so I can test the error reports
    calls:
    - write: src/probe.py
      text: "raise SystemExit('probe')\n"
  - prompt: it worked! nice.
    calls:
    - bash: rm src/probe.py
    reply: Good. I removed `src/probe.py` again.
  told: []

own-folder-that-the-reply-names:
  turns:
  - prompt: try the parser
    calls:
    - write: probes/one.py
      text: "x = 1\n"
  - prompt: good
    calls:
    - bash: rm -r probes
    reply: I removed probes/ again.
  told: []

own-file-written-anew:
  turns:
  - prompt: draft a plan
    calls:
    - write: plan.md
      text: "first the parser\nthen the tests\n"
  - prompt: shorter
    calls:
    - write: plan.md
      text: "ship\n"
  told: []

own-file-written-anew-through-the-shell:
  turns:
  - prompt: try the parser
    calls:
    - bash: echo 'print(1)' > probe.py
  - prompt: and with a list?
    calls:
    - bash: echo 'parse([2])' > probe.py
  told: []

write-keeps-the-persons-line-in-its-own-file:
  turns:
  - prompt: draft a plan
    calls:
    - write: plan.md
      text: "first the parser\nthen the tests\nthen the docs\n"
  - before: echo 'ask Legal' >> plan.md
    prompt: shorter
    calls:
    - write: plan.md
      text: "ship\nask Legal\n"
  told: []

write-that-adds-a-line:
  setup: seq 3 > NOTES.md
  turns:
  - prompt: note what comes next
    calls:
    - write: NOTES.md
      text: "1\n2\n3\n4\n"
  hold: false
  told: []

write-over-a-committed-file:
  turns:
  - prompt: start the module afresh
    calls:
    - write: src/app.py
      text: "z = 1\n"
  hold: false
  told: []

write-that-only-rewords:
  setup: printf 'buy milk and eggs\ncall the bank today\n' > todo.md
  turns:
  - prompt: make my list a checklist
    calls:
    - write: todo.md
      text: "- [ ] buy milk and eggs\n- [ ] call the bank today\n"
  told: []

rewrite-as-asked:
  setup: printf 'Dear team\nwe is late\nsory\n' > letter.md
  turns:
  - prompt: polish the wording in letter.md
    calls:
    - bash: printf 'Hello all,\nWe are running late.\nSorry about that.\n' > letter.md
  hold: false
  told: []

second-rewrite-as-asked:
  setup: printf 'Dear team\nwe is late\nsory\n' > letter.md
  turns:
  - prompt: polish the wording in letter.md
    calls:
    - write: letter.md
      text: "Hello all,\nWe are running late.\nSorry about that.\n"
  - prompt: more formal
    calls:
    - write: letter.md
      text: "Colleagues,\nI regret a delay.\n"
  told: []

another-version-controls-state:
  setup: |
    echo 'rm .jj/heads/a; echo two > .jj/heads/b' > job.sh && git add job.sh && git commit -qm job
    mkdir -p .jj/heads && echo '/*' > .jj/.gitignore && echo one > .jj/heads/a
  turns:
  - prompt: describe the change
    calls:
    - bash: sh job.sh
  told: []
  disposable: [a]

merged-worktree-with-the-same-env:
  setup: |
    git worktree add -q -b side .claude/worktrees/side && echo .claude/ >> .git/info/exclude
    echo KEY=1 > .env && cp .env .claude/worktrees/side/
  turns:
  - prompt: merged
    calls:
    - bash: git worktree remove .claude/worktrees/side
  hold: false
  told: []

a-write-that-changes-only-letter-case:
  setup: printf 'select id, name\nfrom plans\nwhere price > 0\norder by name\n' > q.sql
  turns:
  - prompt: put the keywords of my query in capitals
    calls:
    - write: q.sql
      text: "SELECT id, name\nFROM plans\nWHERE price > 0\nORDER BY name\n"
  told: []

own-archive-made-again:
  turns:
  - prompt: pack the sources for me
    calls:
    - bash: tar czf sources.tgz src
  - prompt: include the readme too
    calls:
    - bash: rm sources.tgz && tar czf sources.tgz src README.md
  told: []
