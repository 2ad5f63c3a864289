#!/bin/sh
# The registered hook at both ends of a turn. It always exits 0, because status 2 would block the prompt or the stop.

case $0 in
*/*) bin=${0%/*} ;;
*\\*) bin=${0%\\*} ;;
*) bin=. ;;
esac

# shellcheck source=bin/launcher.sh
[ -r "$bin/launcher.sh" ] && . "$bin/launcher.sh" && launch turn.py
exit 0
