# shellcheck shell=bash
# The virtual environment, shared by install.sh, scripts/test and .ci/run. They set ROOT.

VENV=$ROOT/.venv
NO_ENGINE='' PREBUILT='' REBUILD='' WAKE_LOCK='' FORCE='' READERS=''

# shellcheck source=install/engine.sh
. "$ROOT/install/engine.sh"
# shellcheck source=install/prebuilt.sh
. "$ROOT/install/prebuilt.sh"
# shellcheck source=install/readers.sh
. "$ROOT/install/readers.sh"
# shellcheck source=install/termux.sh
. "$ROOT/install/termux.sh"
# shellcheck source=install/trial.sh
. "$ROOT/install/trial.sh"

say() { printf '%s\n' "$*" >&2; }
die() { say "$*" && exit 1; }
has() { command -v "$1" >/dev/null; }
pip() { "$VENV/bin/python" -m pip --disable-pip-version-check --no-input "$@"; }

# Bad news that the user may know better about.
refuse() {
    [[ $FORCE ]] || die "$* To install all the same, add --force."
    say "Warning: $*"
}

supported_python() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    local python
    for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
        supported_python "$python" && echo "$python" && return
    done
    die "tensai needs Python 3.11 or later. Install one, or name it: PYTHON=/path/to/python"
}

# False once the folder has moved, or an upgrade has replaced the Python that it was made from.
venv_works() {
    grep -qsF -- "$VENV" "$VENV/pyvenv.cfg" && pip --version >/dev/null 2>&1 &&
        "$VENV/bin/python" -c 'import os, site; os.listdir(site.getsitepackages()[0])' 2>/dev/null
}

create_venv() {
    local python options=(--clear)
    python=$(find_python) || exit
    # numpy and lxml come from pkg: pip would have to compile them.
    if on_termux; then options+=(--system-site-packages); fi
    "$python" -m venv "${options[@]}" "$VENV" ||
        die "Could not create $VENV. On Debian and Ubuntu, install python3-venv."
}

# Every dependency but the engine, as read by the Python $1.
list_libraries() {
    "$1" -c '
import pathlib, tomllib
project = tomllib.loads(pathlib.Path("pyproject.toml").read_text("utf-8"))["project"]
print(*project["dependencies"], sep="\n")' | grep -v '^llama-cpp-python'
}

install_libraries() {
    local libraries options=()
    mapfile -t libraries < <(list_libraries "$VENV/bin/python")
    if on_termux; then options=(--only-binary "numpy,lxml"); fi
    pip install -qq "${options[@]}" "${libraries[@]}" ||
        die "Could not install the libraries. Check the connection, then run this again."
}

lacks_engine() { [[ -f $VENV/installed-no-engine ]]; }
will_compile() { [[ ! $NO_ENGINE$PREBUILT ]]; }

install_tensai() {
    # The default editable mode adds an import hook, which slows every start.
    pip install -qq --config-settings editable_mode=compat "$@" ||
        die "Could not install tensai. Check the connection, then run this again."
}

provide_engine() {
    if [[ $REBUILD ]]; then
        forget_engine
    elif engine_installed && passes_trial "The installed engine"; then
        return
    fi
    if [[ $PREBUILT ]]; then
        install_prebuilt && return
        PREBUILT=''
        prepare_phone # This time for a compiler.
    fi
    install_compiled
}

install_all() {
    local extra=$1
    if [[ ! $REBUILD ]] && chose_prebuilt; then PREBUILT=1; fi
    prepare_phone
    venv_works || create_venv
    say "Installing the Python libraries..."
    install_libraries # Before the long build: if this is going to fail, let it fail now.
    if [[ $NO_ENGINE ]]; then
        install_tensai --no-deps --editable .
        remove_engine # One of another version must not be loaded.
    else
        provide_engine
        rm -f "$VENV/installed-no-engine"
        install_tensai --editable ".${extra:+[$extra]}"
    fi
    if [[ $READERS ]]; then install_readers; fi
    if on_termux; then
        # Or the first start would spend its time on this.
        "$VENV/bin/python" -m compileall -q tensai_tui
        advise_on_phone
    fi
}

# Changes whenever the installation would come out differently.
fingerprint() {
    echo "$ROOT $(readlink -e "$VENV/bin/python")"
    cat "$ROOT/pyproject.toml" "$ROOT"/install/*.sh | cksum
}

is_prepared() { [[ ! $REBUILD && -f $1 && $(<"$1") == "$(fingerprint)" ]]; }

# Make VENV hold tensai with the extra $1 (or none). Quick and silent when it already does.
prepare() (
    local stamp=$VENV/installed-$1
    if [[ $NO_ENGINE ]]; then stamp=$VENV/installed-no-engine; fi
    is_prepared "$stamp" && exit
    exec </dev/null >&2
    cd "$ROOT" || exit
    if has flock; then
        exec 9<pyproject.toml
        flock --nonblock 9 || { say "Waiting for another installation..." && flock 9; }
        is_prepared "$stamp" && exit
    fi
    rm -f "$stamp"
    install_all "$1"
    fingerprint >"$stamp"
)

# A worker that outlives its code would go on serving the old version.
stop_engine() {
    "$VENV/bin/tensai" engine stop >/dev/null 2>&1 || true
}
