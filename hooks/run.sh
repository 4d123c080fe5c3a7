#!/bin/sh
# The plugin's launcher: find the installed leafnote, whichever Python it is in, and hand it the event.
# It installs nothing, and always exits 0. A candidate that cannot start has not read the event, so the next one can.

own_venv="${XDG_DATA_HOME:-$HOME/.local/share}/leafnote/venv"
recorded="${XDG_CONFIG_HOME:-$HOME/.config}/leafnote/python" # Written by `leafnote init`.
unset PYTHONPATH

# Only a full path is run, so that a relative PATH entry never finds a program of the project's.
try() {
    case "$1" in
    /* | ?:*) [ -x "$1" ] && "$@" 2>/dev/null && exit 0 ;;
    esac
}

try "$(command -v leafnote)" hook "$@"
[ -r "$recorded" ] && IFS= read -r python <"$recorded" && try "$python" -EP -Xutf8 -c "import leafnote.__main__" hook "$@"
try "$own_venv/bin/leafnote" hook "$@"
try "$HOME/.local/bin/leafnote" hook "$@"
try "$(command -v python3)" -EP -Xutf8 -c "import leafnote.__main__" hook "$@"

# There is none. Say so once: only one hook can make the folder.
state="${CLAUDE_PLUGIN_DATA:-${XDG_CACHE_HOME:-$HOME/.cache}/leafnote}"
mkdir -p "$state" 2>/dev/null && mkdir "$state/told-not-installed" 2>/dev/null || exit 0

root=$(cd "$(dirname "$0")/.." && pwd)
language=${LEAFNOTE_LANG:-$(sed -n 's/^language: *//p' "${CLAUDE_PROJECT_DIR:-.}/.agent/memory/config.yaml" 2>/dev/null)}
case "${language:-${LC_ALL:-${LC_MESSAGES:-$LANG}}}" in
[zZ][hH]*) language=zh ;;
*) language=en ;;
esac
quoted() { printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }
install="python3 -m venv $(quoted "$own_venv") && $(quoted "$own_venv/bin/pip") install $(quoted "$root")"
message="leafnote: $(cat "$root/templates/$language/not-installed.txt") $install && $(quoted "$own_venv/bin/leafnote") init"
printf '{"systemMessage": "%s"}\n' "$(printf %s "$message" | sed 's/[\\"]/\\&/g')"
exit 0
