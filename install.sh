#!/bin/sh
# Installs the skill; --help lists the options. The work is done in lib/pronoun_resolver/install/.
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
main='import sys; sys.path.insert(0, sys.argv[1]); from pronoun_resolver.cli import install; sys.exit(install.main(sys.argv[2:]))'

# The copies need sqlite3, which a Python that was built by hand may lack.
for modules in 'sys, sqlite3' sys; do
  for python in python3 python python3.13 python3.12 python3.11 python3.10 python3.9; do
    if "$python" -I -S -c "import $modules; sys.exit(sys.version_info < (3, 9))" 2>/dev/null; then
      exec "$python" -I -S -B -c "$main" "$root/lib" "$@"
    fi
  done
done
echo "install.sh: Python 3.9 or later is needed, and none was found on PATH" >&2
exit 1
