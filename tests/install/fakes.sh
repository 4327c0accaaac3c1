#!/bin/bash
# pkg, Python, pip and the rest, chosen by the name that this is called under. The files of
# $FAKE steer them, and $FAKE/calls records what they were asked.
name=${0##*/}
venv=${0%/bin/*}

record() { echo "$*" >>"$FAKE/calls"; }
real() { PATH=/usr/bin:/bin exec "$name" "$@"; }

build() {
    record "build jobs=$CMAKE_BUILD_PARALLEL_LEVEL $CMAKE_ARGS"
    local folder=${*: -2:1} version=${*: -1} step
    for step in 10 11 55 100; do echo "  [$step/100] c++ -c file.cpp"; done
    # As pip's cache does: the arguments of the first build stick.
    [[ -f $FAKE/pip-cache && $* != *--no-cache-dir* ]] && CMAKE_ARGS=$(<"$FAKE/pip-cache")
    printf '%s\n' "llama_cpp_python==${version#*==}" "$CMAKE_ARGS" >"$folder/llama_cpp_python.whl"
    [[ -f $FAKE/build-error ]] && cat "$FAKE/build-error" && exit 1
    [[ $* == *--no-cache-dir* ]] || echo "$CMAKE_ARGS" >"$FAKE/pip-cache"
}

pip() {
    cat >/dev/null # It would eat a prompt piped to tensai.
    case $* in
        --version) ;;
        list*) head -qn 1 "$venv/engine" ;;
        wheel*wheel.cmake=false*) printf '%s\n' "${*: -1}" bindings >"${*: -2:1}/bindings.whl" ;;
        wheel*) build "$@" ;;
        uninstall*) rm -f "$venv/engine" ;;
        install*.whl) cp "${*: -1}" "$venv/engine" ;;
        install*)
            record "pip $*"
            echo "Successfully installed"
            [[ ! -f $FAKE/offline ]] && ln -sf "$FAKE/fakes.sh" "$venv/bin/tensai"
            ;;
    esac
}

# Whether the engine holds what the file $1 describes.
engine_is() { grep -qsf "$FAKE/$1" "$venv/engine" "$venv"/prebuilt/*; }

trial() {
    [[ -f $FAKE/trial-error ]] && cat "$FAKE/trial-error" >&2 && exit 1
    engine_is illegal && kill -ILL $$
    engine_is crashes && kill -SEGV $$
    engine_is wrong && echo "Its results are wrong by 70%." >&2 && exit 3
    exit 0
}

installed() { grep -qsx -- "$1" "$FAKE/packages"; }

pkg() {
    record "pkg $*" && cat
    if [[ -f $FAKE/uses-pacman ]]; then
        # It would take -y and -o for options of its own, and nobody would answer its question.
        [[ $2 == --noconfirm && ${*:3} != -* && ${*:3} != *' -'* ]] || exit 1
    elif [[ " $* " == *' python '* && $* != *--no-install-recommends* ]]; then
        set -- "$@" python-ensurepip-wheels
    fi
    printf '%s\n' "$@" | tee -a "$FAKE/packages"
}

python() {
    local version
    version=$(<"$FAKE/python-version")
    case $* in
        *version_info*) exec "$REAL_PYTHON" -ISc "import sys; sys.version_info = (${version/./,}); $2" ;;
        *getsitepackages*) [[ -d $venv/lib/python$version ]] ;;
        -c*) exec "$REAL_PYTHON" -IS "$@" ;;
        '-m pip'*) pip "${@:5}" ;;
        '-m venv'*)
            record "venv ${*:3}"
            [[ ! ${TERMUX_VERSION:-} ]] || installed python-ensurepip-wheels || exit 1
            venv=${*: -1}
            rm -rf "$venv" && mkdir -p "$venv/bin" "$venv/lib/python$version"
            ln -s "$(command -v python3)" "$venv/bin/python"
            echo "command = python $*" >"$venv/pyvenv.cfg"
            ;;
        *.trial) trial ;;
        *) record "python $*" ;;
    esac
}

case $name in
    python*) ulimit -c 0 && python "$@" ;;
    tensai) record "tensai $*" && echo "tensai in $PWD: $(printf '[%s]' "$@") $(cat)" ;;
    pkg) pkg "$@" ;;
    apt-get) record "apt-get $*" && [[ ! -f $FAKE/offline ]] && printf '%s\n' "$@" >>"$FAKE/packages" ;;
    sudo) if [[ $1 == -n ]]; then "${@:2}"; else "$@"; fi ;;
    dpkg-query) [[ ! -f $FAKE/uses-pacman ]] && installed "${*: -1}" && echo "install ok installed" ;;
    pacman) [[ -f $FAKE/uses-pacman && $1 == -Q ]] && installed "$2" ;;
    c++) cat "$FAKE/macros" ;;
    curl) record "curl $*" && real "${@/#https:\/\/api.github.com/$GITHUB}" ;;
    cmake) [[ ! -f $FAKE/old-libraries ]] ;;
    uname | nproc | df) cat "$FAKE/$name" ;;
    grep) real "${@/#\/proc\//$FAKE/}" ;;
esac
