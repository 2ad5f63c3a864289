#!/bin/sh
# The registered hook for our slash command. It always exits 0, because status 2 would block the command.

case $0 in
*/*) bin=${0%/*} ;;
*\\*) bin=${0%\\*} ;;
*) bin=. ;;
esac

# shellcheck source=bin/launcher.sh
[ -r "$bin/launcher.sh" ] && . "$bin/launcher.sh" && launch slash-command.py
exit 0
