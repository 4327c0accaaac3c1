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
        'cache remove'*) rm "$FAKE/pip-cache" ;;
        cache*) ;;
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
            venv=${*: -1}
            rm -rf "$venv" && mkdir -p "$venv/bin" "$venv/lib/python$version"
            ln -s "$(command -v python3)" "$venv/bin/python"
            echo "command = python $*" >"$venv/pyvenv.cfg"
            ;;
        *.features) ! grep -qsf "$FAKE/illegal" "$venv/engine" "$venv"/prebuilt/* || kill -ILL $$ ;;
        *) record "python $*" ;;
    esac
}

case $name in
    python*) ulimit -c 0 && python "$@" ;;
    tensai) record "tensai $*" && echo "tensai in $PWD: $(printf '[%s]' "$@") $(cat)" ;;
    pkg) record "pkg $*" && cat && printf '%s\n' "$@" | tee -a "$FAKE/packages" ;;
    dpkg-query) grep -qsx -- "${*: -1}" "$FAKE/packages" && echo "install ok installed" ;;
    curl) record "curl $*" && real "${@/#https:\/\/api.github.com/$GITHUB}" ;;
    cmake) [[ ! -f $FAKE/old-libraries ]] ;;
    uname | nproc | df) cat "$FAKE/$name" ;;
    grep) real "${@/#\/proc\//$FAKE/}" ;;
esac
