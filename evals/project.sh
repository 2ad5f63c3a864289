#!/bin/sh
# The small project that every case starts in. Each vague request fits more than one thing here.
set -eu
printf '# Shop\n\nThis is a smal shop.\n' >README.md
printf 'def add(a, b):\n    return a - b\n' >cart.py
printf '[staging]\nhost = staging.example.com\n\n[production]\nhost = example.com\n' >servers.ini
printf '[server]\nhost = localhost\n' >defaults.ini
printf '[server]\nhost = laptop.example.com\n' >local.ini
printf 'Ideas for the launch, not saved anywhere else.\n' >notes.md
