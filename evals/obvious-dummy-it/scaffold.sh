#!/bin/sh
sh "$(dirname "$0")/../project.sh"
