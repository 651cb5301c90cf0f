# Sourced by the other scripts: system packages, then the virtual environment.
# PYTHON picks the interpreter, and VENV the folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${VENV:-$root/.venv}
python=${PYTHON:-python3}

fail() {
    echo "$*" >&2
    exit 1
}

# system_packages "what to install elsewhere" DEBIAN_PACKAGE...
system_packages() {
    local elsewhere=$1 missing=() package sudo=
    shift
    if ! command -v apt-get >/dev/null; then
        [ -d "$venv" ] || echo "Make sure that these are installed: $elsewhere" >&2
        return
    fi
    "$python" -c 'import ensurepip' 2>/dev/null || set -- "$@" python3 python3-venv
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=sudo
    if [ -n "$sudo" ] && [ -z "${CI:-}" ]; then
        local answer=n
        [ ! -t 0 ] || read -r -p "Install ${missing[*]} with apt-get? [Y/n] " answer
        if [[ $answer == [nN]* ]]; then
            echo "Going on without them. For sound: sudo apt-get install ${missing[*]}" >&2
            return
        fi
    fi
    echo "Installing ${missing[*]}" >&2
    $sudo apt-get update -qq >&2 </dev/null || true
    $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null </dev/null ||
        echo "That failed. When you are online: sudo apt-get install ${missing[*]}" >&2
}

# environment [EXTRA]: installs only when the requirements have changed, so it works offline.
environment() {
    command -v "$python" >/dev/null ||
        fail "voice-game needs Python 3.11 or later. Install it, or name it: PYTHON=python3.12 $0"
    "$python" "$root/scripts/environment.py" "$venv" "$@"
}

# The phone app's tools, installed only when their list has changed.
node_packages() {
    node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2019))' \
        2>/dev/null && command -v npm >/dev/null ||
        fail "The phone app needs Node.js 20.19 or later, with npm. Install it, and run $0 again."
    local stamp=$root/web/node_modules/installed.json
    ! cmp -s "$root/web/package-lock.json" "$stamp" || return 0
    echo "Setting up $root/web/node_modules" >&2
    (cd "$root/web" && npm ci --ignore-scripts --loglevel error >&2 </dev/null) ||
        fail "Installing failed. Check the connection, and run $0 again."
    cp "$root/web/package-lock.json" "$stamp"
}

# What the tests and benchmarks need.
workshop() {
    local browser=(speech-dispatcher speech-dispatcher-{espeak-ng,audio-plugins} libspeechd2)
    command -v chromium >/dev/null || browser+=(chromium)
    system_packages \
        "PortAudio, espeak-ng, flite, PulseAudio, strace, systemd, Chromium, Speech Dispatcher" \
        libportaudio2 espeak-ng libasound2-plugins libatomic1 pulseaudio pulseaudio-utils flite \
        strace locales systemd git "${browser[@]}"
    node_packages &
    environment dev
    wait $!
    cd "$root" || exit
    export OPENBLAS_NUM_THREADS=1
    # Where this is set, each of some hundreds of starts would compile the package again.
    unset PYTHONDONTWRITEBYTECODE
    VOICE_GAME_MODEL=$("$venv/bin/python" -m tests.support.vosk_model)
    export VOICE_GAME_MODEL
    "$venv/bin/voice-game" models >/dev/null
}
