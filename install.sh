#!/bin/sh
# Installs the skill; --help lists the options. The work is done in lib/pronoun_resolver/install/.
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
main='import sys; sys.path.insert(0, sys.argv[1]); from pronoun_resolver.cli import install; sys.exit(install.main(sys.argv[2:]))'

problem='Python 3.9 or later is needed, and none was found on PATH'
for python in python3 python python3.13 python3.12 python3.11 python3.10 python3.9; do
  "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null || continue
  # A Python that was built by hand may lack this module.
  "$python" -I -S -c 'import sqlite3' 2>/dev/null && exec "$python" -I -S -B -c "$main" "$root/lib" "$@"
  problem="$python lacks sqlite3, which the guard and the copies need; put a Python that has it on PATH"
done
echo "install.sh: $problem" >&2
exit 1
