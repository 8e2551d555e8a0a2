# shellcheck shell=bash
# How ./play and ./check start the set-up. They set $root. It must run on macOS's bash 3.2.

: "${root:?}"
venv=$root/.venv

# set_up play|check: any Python can run it. It then looks for one that the packages fit.
set_up() {
    local python
    for python in "$venv/bin/python" python3 python python3.{30..8}; do
        if "$python" -ISc 'import sys; sys.exit(sys.version_info < (3, 8))' </dev/null >/dev/null 2>&1; then
            trap 'exit 130' INT TERM
            "$python" -E "$root/setup/prepare.py" "$1"
            trap - INT TERM
            return
        fi
    done
    echo "voicegame needs Python 3.11 or newer. Install 3.13 from python.org, then run this again." >&2
    exit 1
}
