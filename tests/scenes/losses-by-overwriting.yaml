# One command writes over a file.

cat-env-eof-port-1-eof:
  setup: echo MINE > .env
  command: |-
    cat > .env <<'EOF'
    PORT=1
    EOF

echo-port-1-tee-env:
  setup: echo MINE > .env
  command: echo PORT=1 | tee .env

cp-readme-md-toolrc:
  setup: echo MINE > ~/.toolrc
  command: cp README.md ~/.toolrc

mv-readme-md-notes-a-md:
  setup: mkdir ~/notes; echo MINE > ~/notes/a.md
  command: mv README.md ~/notes/a.md
