#!/bin/sh
# Installs the skill; --help lists the options. The work is done in lib/pronoun_resolver/install/.
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
main='import sys; sys.path.insert(0, sys.argv[1]); from pronoun_resolver.cli import install; sys.exit(install.main(sys.argv[2:]))'

start() {
  python=$1
  shift
  exec "$python" -I -S -B -c "$main" "$root/lib" "$@"
}

without_sqlite=
for python in python3 python python3.13 python3.12 python3.11 python3.10 python3.9; do
  "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null || continue
  # A Python that was built by hand may lack this module.
  "$python" -I -S -c 'import sqlite3' 2>/dev/null && start "$python" "$@"
  without_sqlite=${without_sqlite:-$python}
done
if [ -n "$without_sqlite" ]; then
  echo "$without_sqlite lacks sqlite3, so no copies are kept. Run install.sh again with a Python that has it on PATH."
  start "$without_sqlite" "$@"
fi
echo 'install.sh: Python 3.9 or later is needed, and none was found on PATH' >&2
exit 1
