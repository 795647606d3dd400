#!/bin/sh
# Written by `thousand install`. It runs a command as the service does: under its user, with its settings.
set -eu

if [ "$(id -u)" != 0 ]; then
    echo "thousand: Put sudo before the command." >&2
    exit 1
fi

as_service() {
    runuser -u {$USER} -- env --chdir={$DATA} THOUSAND_SETTINGS={$SETTINGS} THOUSAND_DATA={$DATA} "$@"
}

if [ "${1-}" = install ] || [ "${1-}" = upgrade ]; then
    exec {$PROGRAM} "$@"
elif [ "${1-}" = restore ] && [ $# = 2 ] && [ -f "$2" ]; then
    # The file may be where that user cannot read it.
    copy=$(as_service mktemp --suffix=.zip {$DATA}/.thousand-XXXXXX)
    trap 'rm -f "$copy"' EXIT
    as_service tee "$copy" <"$2" >/dev/null
    as_service {$PROGRAM} restore "$copy"
else
    as_service {$PROGRAM} "$@"
fi
