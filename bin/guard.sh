#!/bin/sh
# The registered PreToolUse hook. It always exits 0, because status 2 would block the call.

[ "${PRONOUN_RESOLVER_GUARD-}" = off ] && exit 0
LC_ALL=C # patterns match bytes much faster than characters
payload=$(cat)

# Most calls hold no word of the table of commands, and start no Python.
# The payload is JSON, so a word may follow \n or \t, and may end in \".
# No pattern has a star in its middle, which would make the time quadratic.
says() {
  for word; do
    case $payload in *[!A-Za-z0-9_-]"$word"[\ \\\"\'\)\;@]* | *\\[nt]"$word"[\ \\]*) return 0 ;; esac
  done
  return 1
}

# shellcheck disable=SC2254 # each piece is a pattern
has() {
  for piece; do
    case $payload in *$piece*) return 0 ;; esac
  done
  return 1
}

# A `>` that may replace a file. `>>`, `2>&1`, `>/dev/null`, `->` and `=>` don't.
redirects() {
  has '[!>=-]>[!>&/\\ =]' '[!>=-]> [!/]' '[!>]>\\"' '[!>]>/[!d]' '[!>]> /[!d]' '[!>]>/d[!e]' '[!>]> /d[!e]'
}

# tests/shell/test_table.py writes this function from lib/pronoun_resolver/patterns/guarded_commands.py.
names_a_command() {
  says rm unlink shred rimraf rsync cp mv tee truncate dd dropdb && return 0
  says find && has ' -delete' && return 0
  says ln && has ' -[f]' ' -[a-zA-Z][f]' ' -[a-zA-Z][a-zA-Z][f]' ' --force' && return 0
  says sed && has ' -[i]' ' -[a-zA-Z][i]' ' -[a-zA-Z][a-zA-Z][i]' ' --in-place' && return 0
  says perl && has ' -[i]' ' -[a-zA-Z][i]' ' -[a-zA-Z][a-zA-Z][i]' && return 0
  says make && says clean && return 0
  says python && has rmtree unlink remove rmSync unlinkSync rm_rf rimraf && return 0
  says python3 && has rmtree unlink remove rmSync unlinkSync rm_rf rimraf && return 0
  says node && has rmtree unlink remove rmSync unlinkSync rm_rf rimraf && return 0
  if says git; then
    says checkout restore switch reset clean mv 'stash drop' 'stash clear' stash update-ref 'worktree remove' 'submodule deinit' 'submodule update' 'submodule foreach' merge rebase pull && return 0
    says reset && has ' --hard' && return 0
    says checkout-index rm && has ' -[f]' ' -[a-zA-Z][f]' ' -[a-zA-Z][a-zA-Z][f]' ' --force' && return 0
    says read-tree && has ' --reset' && return 0
    says branch && has ' -[DMCf]' ' -[a-zA-Z][DMCf]' ' -[a-zA-Z][a-zA-Z][DMCf]' ' --force' && return 0
    says merge rebase cherry-pick revert am && has ' --abort' ' --skip' && return 0
    says apply && has ' -[R]' ' -[a-zA-Z][R]' ' -[a-zA-Z][a-zA-Z][R]' ' --reverse' && return 0
    says push && has ' -[fd]' ' -[a-zA-Z][fd]' ' -[a-zA-Z][a-zA-Z][fd]' ' --force' ' --force-with-lease' ' --delete' ' --mirror' ' +' ' :' && return 0
  fi
  says psql && has '[Dd][Rr][Oo][Pp]' '[Tt][Rr][Uu][Nn][Cc][Aa][Tt][Ee]' '[Dd][Ee][Ll][Ee][Tt][Ee]' && return 0
  says mysql && has '[Dd][Rr][Oo][Pp]' '[Tt][Rr][Uu][Nn][Cc][Aa][Tt][Ee]' '[Dd][Ee][Ll][Ee][Tt][Ee]' && return 0
  says mariadb && has '[Dd][Rr][Oo][Pp]' '[Tt][Rr][Uu][Nn][Cc][Aa][Tt][Ee]' '[Dd][Ee][Ll][Ee][Tt][Ee]' && return 0
  says sqlite3 && has '[Dd][Rr][Oo][Pp]' '[Tt][Rr][Uu][Nn][Cc][Aa][Tt][Ee]' '[Dd][Ee][Ll][Ee][Tt][Ee]' && return 0
  says duckdb && has '[Dd][Rr][Oo][Pp]' '[Tt][Rr][Uu][Nn][Cc][Aa][Tt][Ee]' '[Dd][Ee][Ll][Ee][Tt][Ee]' && return 0
  if says prisma; then
    says push && has ' --force-reset' ' --accept-data-loss' && return 0
    says reset && return 0
  fi
  says drizzle-kit && says push && has ' --force' && return 0
  says knex && says migrate:rollback && has ' --all' && return 0
  says mikro-orm && says schema:drop schema:fresh && has ' -[r]' ' -[a-zA-Z][r]' ' -[a-zA-Z][a-zA-Z][r]' ' --run' && return 0
  says supabase && says reset && return 0
  says sequelize && says db:drop db:migrate:undo:all && return 0
  says sequelize-cli && says db:drop db:migrate:undo:all && return 0
  says typeorm && says schema:drop && return 0
  says rails && says db:drop db:reset db:migrate:reset db:purge && return 0
  says rake && says db:drop db:reset && return 0
  says manage.py && says flush reset_db && return 0
  says artisan && says migrate:fresh migrate:reset db:wipe migrate:refresh && return 0
  says mix && says ecto.drop ecto.reset && return 0
  says alembic && says base && return 0
  says dotnet && says drop && return 0
  says diesel && says reset && return 0
  says sqlx && says drop reset && return 0
  says flyway && says clean && return 0
  if says docker; then
    says rm remove prune && return 0
    says prune && has ' --volumes' && return 0
    says down && has ' -[v]' ' -[a-zA-Z][v]' ' -[a-zA-Z][a-zA-Z][v]' ' --volumes' && return 0
  fi
  says docker-compose && says down && has ' -[v]' ' -[a-zA-Z][v]' ' -[a-zA-Z][a-zA-Z][v]' ' --volumes' && return 0
  says kubectl && says delete && return 0
  if says terraform; then
    says destroy && return 0
    says apply && has ' -destroy' && return 0
  fi
  says restore.py && says forget && return 0
  says pronoun-resolver && says forget && return 0
  return 1
}

# PowerShell ignores case, and `>$null` is its `>/dev/null`. The same test writes the words.
powershell_may_destroy() {
  cmdlets='clc|clear-content|copy|copy-item|copyto|cp|cpi|del|delete|erase|expand-archive|export-csv|mi|move|move-item|moveto|mv|new-item|ni|out-file|outfile|rd|remove-item|ren|rename-item|ri|rm|rmdir|rni|robocopy|sc|set-content|tee|tee-object|writeallbytes|writealllines|writealltext|xcopy'
  redirection='[^>=-]> *([^>&$ ]|[$]([^n]|n[^u]|nu[^l]))'
  printf '%s' "$payload" | grep -qiE "([^a-z]|\\\\[nt])(($cmdlets)[^a-z]|git\\.exe)|$redirection"
}

# In doubt the file is not new. A JSON escape leaves doubt, but for the doubled backslashes of a Windows path.
writes_a_new_file() {
  # Cutting at the path would take quadratic time if the content came first.
  has '"tool_input":{"file_path":' '"tool_input": {"file_path":' || return 1
  path=${payload#*\"file_path\":}
  path=${path#*\"}
  path=${path%%\"*}
  case $path in
  *[!\\]\\[!\\]* | *\\\\\\* | *\\) return 1 ;;
  /*) case $path in *\\*) return 1 ;; esac ;;
  ?:\\*) [ -d "${path%\\\\*}" ] || return 1 ;; # which shows that this shell can follow such a path
  *) return 1 ;;
  esac
  [ ! -e "$path" ] && [ ! -L "$path" ]
}

# A quote inside a JSON string has a backslash before it, so no command or content can pass for a key.
case $payload in
*'"tool_name":"Write"'* | *'"tool_name": "Write"'*) writes_a_new_file && exit 0 ;;
*'"tool_name":"PowerShell"'* | *'"tool_name": "PowerShell"'*) powershell_may_destroy || says Git GIT || names_a_command || exit 0 ;;
*'"discard_changes"'*) ;;
*) redirects || names_a_command || exit 0 ;;
esac

case $0 in
*/*) bin=${0%/*} ;;
*\\*) bin=${0%\\*} ;;
*) bin=. ;;
esac

# shellcheck source=bin/launcher.sh
[ -r "$bin/launcher.sh" ] && . "$bin/launcher.sh" && printf '%s' "$payload" | launch guard.py
exit 0
