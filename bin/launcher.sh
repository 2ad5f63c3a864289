# shellcheck shell=sh
# Sourced by the hooks' scripts, which set $bin. Builtins only: each extra process would be paid for on every prompt.

# Runs a script of bin/ on standard input.
launch() {
  # install.sh records the real interpreter, since a version manager's shim is slower than the hook itself.
  python=
  [ -f "${bin:?}/../.interpreter" ] && IFS= read -r python 2>/dev/null <"$bin/../.interpreter"
  [ -n "$python" ] && "$python" -I -S -X utf8 "$bin/$1" 2>/dev/null && return

  # A name on PATH may be a stub or too old. Either fails before it reads the input, and what it prints is dropped.
  for python in python3 python; do
    if output=$("$python" -I -S -X utf8 "$bin/$1" 2>/dev/null); then
      [ -z "$output" ] || printf '%s\n' "$output"
      return
    fi
  done
}
