# shellcheck shell=bash
# The set-up that ./play and ./check share. They set $root. It must run on macOS's bash 3.2.

: "${root:?}"
venv=$root/.venv

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }

# set_up play|check: does nothing if it was done for these pins in this place.
set_up() {
    local stamp=$venv/ready-to-$1 state
    state="$root $(cat "$root/setup/$1.txt" "$root/pyproject.toml" "$root/setup/setup.sh" | cksum)"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$state" ]; then return; fi
    trap 'say "Set-up was stopped. It goes on the next time."; exit 130' INT TERM
    find_python
    install_system_packages "$1"
    install_python_packages "$1" </dev/null >&2
    printf '%s\n' "$state" >"$stamp"
    if [ "$1" = play ]; then download_models; fi
    trap - INT TERM
}

find_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    fail "voicegame needs Python 3.11 or newer. Install it from python.org, then run this again."
}

# On macOS the wheels bring PortAudio along, and the system has voices of its own.
install_system_packages() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null; then
        say "For sound, install PortAudio and espeak-ng with your package manager."
        return
    fi
    local wanted="libportaudio2 espeak-ng ca-certificates libatomic1" missing="" name
    if [ "$1" = check ]; then
        wanted="$wanted pulseaudio pulseaudio-utils libasound2-plugins chromium-headless-shell tmux"
        wanted="$wanted gcc libc6-dev libasound2-dev" # For the simulated speakerphone.
        # Node from elsewhere brings its own npm, and conflicts with Debian's.
        command -v npm >/dev/null || wanted="$wanted npm"
    fi
    "$python" -c 'import ensurepip' 2>/dev/null || wanted="$wanted python3-venv"
    for name in $wanted; do
        dpkg-query -W -f '${Status}' "$name" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $name"
    done
    [ -n "$missing" ] || return 0
    local apt="apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq -y"
    apt="$apt --no-install-recommends$missing >/dev/null"
    if [ "$(id -u)" = 0 ]; then
        say "Installing$missing."
        sh -c "$apt" </dev/null >&2 && return
    elif agreed "Install$missing with sudo?"; then
        sudo sh -c "$apt" >&2 && return
    fi
    say "Going on without them. To get them, run: sudo apt-get install$missing"
}

agreed() {
    local reply
    [ -t 0 ] && command -v sudo >/dev/null || return 1
    read -r -p "$1 [Y/n] " reply || return 1
    case $reply in "" | [yYjJ]*) return 0 ;; *) return 1 ;; esac
}

install_python_packages() {
    say "Installing voicegame into $venv. This takes a minute or two, once."
    # An environment that was moved with its folder, or whose Python is gone, starts again.
    if ! "$venv/bin/pip" --version >/dev/null 2>&1 || ! grep -qF "$venv" "$venv/bin/activate"; then
        "$python" -m venv --clear "$venv" ||
            fail "Python cannot make an environment. On Debian: sudo apt-get install python3-venv"
    fi
    local pip=("$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps)
    local pins=$root/setup/$1.txt
    if [ "$(uname)" != Darwin ]; then
        # These pins are for macOS. pip 24.2 crashes on comparing a kernel like 6.1.0-13-amd64.
        grep -v platform_release "$pins" >"$venv/pins.txt"
        pins=$venv/pins.txt
    fi
    { "${pip[@]}" -r "$pins" && "${pip[@]}" -e "$root"; } ||
        fail "The packages could not be installed. Check the connection, then run this again."
    # Python may be set to keep no bytecode, and each start would then compile all of it.
    "$venv/bin/python" -m compileall -q "$root/voicegame" || true
}

download_models() {
    local status=0
    "$venv/bin/python" -P -m voicegame models download </dev/null >&2 || status=$?
    [ "$status" != 130 ] || exit 130
    [ "$status" = 0 ] || say "Going on without that. A game will try again."
}
