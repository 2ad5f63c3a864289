#!/bin/sh
# The registered hook. It always exits 0, because any other status shows an error and 2 blocks the prompt.
# Builtins only: each extra process would be paid for on every prompt.

case $0 in
*/*) bin=${0%/*} ;;
*\\*) bin=${0%\\*} ;;
*) bin=. ;;
esac

# install.sh records the real interpreter, since a version manager's shim is slower than the hook itself.
python=
[ -f "$bin/../.interpreter" ] && IFS= read -r python 2>/dev/null <"$bin/../.interpreter"

for python in "$python" python3 python; do
  if [ -n "$python" ] && command -v "$python" >/dev/null 2>&1; then
    "$python" -I -S -X utf8 "$bin/detect.py" 2>/dev/null
    break
  fi
done
exit 0
