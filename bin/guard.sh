#!/bin/sh
# The registered PreToolUse hook. It always exits 0, because status 2 would block the call.

[ "${PRONOUN_RESOLVER_GUARD-}" = off ] && exit 0
payload=$(cat)

# Most calls hold no word of lib/pronoun_resolver/patterns/commands.py, and start no Python.
# The payload is JSON, so a word may follow \n or \t, and may end in \".
# No pattern has a star in its middle, which would make the time quadratic.
has_destructive_word() {
  case $payload in
  *[!A-Za-z0-9_-]rm[\ \\\"\'\)\;]* | *\\[nt]rm[\ \\]* | *unlink[\ \\\"]* | *" -delete"* | *dropdb*) return 0 ;;
  esac
  case $payload in *git[\ \\]*)
    case $payload in
    *" checkout"* | *" restore"* | *" switch"* | *--hard* | *" clean"*) return 0 ;;
    *"stash drop"* | *"stash clear"* | *"worktree remove"*) return 0 ;;
    *" branch "* | *" push "*)
      case $payload in *" -"[Ddf]* | *" -"[a-z][Ddf]* | *" --"[dfm]* | *" "[+:]*) return 0 ;; esac ;;
    esac ;;
  esac
  case $payload in *psql* | *mysql* | *mariadb* | *sqlite3* | *duckdb* | *docker* | *kubectl* | *terraform*)
    case $payload in
    *[Dd][Rr][Oo][Pp]* | *[Tt][Rr][Uu][Nn][Cc][Aa][Tt][Ee]* | *[Dd][Ee][Ll][Ee][Tt][Ee]*) return 0 ;;
    *volume* | *" down"* | *destroy*) return 0 ;;
    esac ;;
  esac
  return 1
}
has_destructive_word || exit 0

case $0 in
*/*) bin=${0%/*} ;;
*\\*) bin=${0%\\*} ;;
*) bin=. ;;
esac

# shellcheck source=bin/launcher.sh
[ -r "$bin/launcher.sh" ] && . "$bin/launcher.sh" && printf '%s' "$payload" | launch guard.py
exit 0
