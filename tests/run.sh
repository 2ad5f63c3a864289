#!/bin/sh
# Sets up a virtual environment and the pinned Claude Code client under .dev/, then runs the tests.
# They run on all cores unless you give -n 0. Arguments go to pytest. PYTHON chooses the interpreter.
set -eu
cd "$(dirname "$0")/.."

if [ $# -eq 0 ]; then
  echo "The tests take about eight minutes on two cores, and less on more. The right margin shows how far they are."
fi

python=${PYTHON:-python3}
venv=.dev/venv-$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
if ! cmp -s tests/requirements.txt "$venv/requirements.txt"; then
  echo "Installing the test tools in $venv ..."
  "$python" -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet -r tests/requirements.txt
  cp tests/requirements.txt "$venv/"
fi

if command -v npm >/dev/null && ! cmp -s tests/end_to_end/package.json .dev/client/installed.json; then
  echo "Installing the pinned client in .dev/client ..."
  mkdir -p .dev/client
  cp tests/end_to_end/package.json .dev/client/
  # The binary comes in a package of its own, so no install script has to run.
  if npm install --prefix .dev/client --ignore-scripts --no-audit --no-fund --no-package-lock --loglevel=error; then
    cp tests/end_to_end/package.json .dev/client/installed.json
  fi
fi

# Without bytecode, every worker and every script under test would compile the same files again.
unset PYTHONDONTWRITEBYTECODE
exec "$venv/bin/python" -m pytest -n auto "$@"
