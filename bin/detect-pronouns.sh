#!/bin/sh
# The registered prompt hook. It always exits 0, because any other status shows an error and 2 blocks the prompt.

case $0 in
*/*) bin=${0%/*} ;;
*\\*) bin=${0%\\*} ;;
*) bin=. ;;
esac

# shellcheck source=bin/launcher.sh
[ -r "$bin/launcher.sh" ] && . "$bin/launcher.sh" && launch detect.py
exit 0
