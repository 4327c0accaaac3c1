# shellcheck shell=bash
# Compiling llama-cpp-python, once for each version and target. A target is `native` (the
# compiler decides), `plain` (any x86 CPU) or an ARM architecture such as armv8.2-a+dotprod.

ENGINE=$(grep -o 'llama-cpp-python==[0-9a-z.]*' "$ROOT/pyproject.toml")
# The wheel suits every Python 3, so keeping it spares a build when Python changes.
BUILDS=${XDG_CACHE_HOME:-$HOME/.cache}/tensai-build
BUILD_MEGABYTES=1000
SIGILL_STATUS=132

best_target() {
    if on_termux && [[ $(uname -m) == aarch64 ]]; then phone_target; else echo native; fi
}

plain_target() {
    if [[ $(uname -m) == aarch64 ]]; then echo armv8-a; else echo plain; fi
}

cmake_arguments() {
    printf %s "-DLLAVA_BUILD=OFF -DLLAMA_OPENSSL=OFF -DLLAMA_SUBPROCESS=OFF"
    if on_termux; then printf %s " -DGGML_OPENMP=OFF"; fi
    case $1 in
        arm*) printf %s " -DGGML_NATIVE=OFF -DGGML_CPU_ARM_ARCH=$1" ;;
        plain) printf ' -DGGML_%s=OFF' NATIVE SSE42 AVX AVX2 BMI2 FMA F16C ;;
    esac
}

# One job for each 1.5 GB of RAM: Android kills a compiler that runs out, and counts processes.
build_jobs() {
    local memory jobs limit
    memory=$(grep -s MemTotal /proc/meminfo | tr -dc 0-9) || memory=0
    jobs=$((memory / 1500000)) limit=$(nproc)
    if on_termux && ((limit > 6)); then limit=6; fi
    echo $((jobs < 1 ? 1 : jobs > limit ? limit : jobs))
}

check_space() {
    local free
    free=$(df -Pk "$1" | awk 'NR == 2 { print int($4 / 1024) }') || return 0
    ((free >= $2)) || refuse "Installing needs $2 MB of free storage, and there is $free MB."
}

engine_installed() {
    pip list --format=freeze 2>/dev/null | tr _ - | grep -Fix "$ENGINE" >/dev/null
}

build_folder() { echo "$BUILDS/${ENGINE#*==}-$1"; }
kept_wheel() { compgen -G "$(build_folder "$1")/*.whl" >/dev/null; }

remove_engine() {
    stop_engine
    pip uninstall -qq --yes llama-cpp-python
    rm -rf "$VENV/prebuilt"
}

forget_engine() {
    stop_engine
    rm -rf "$BUILDS"
    pip cache remove llama_cpp_python >/dev/null 2>&1 || true
}

# Turns ninja's [done/total] lines into one line for each tenth of the build.
show_progress() {
    local shown=0 start=$SECONDS step tenth
    { grep --line-buffered -aoE '^ *\[[0-9]+/[0-9]{2,}\]' || true; } | while read -r step; do
        tenth=$((10 * ${step//[][]/}))
        if ((tenth > shown)); then
            shown=$tenth
            say "  ${tenth}0% after $(((SECONDS - start) / 60)) min"
        fi
    done
}

announce_build() {
    has "${CXX:-c++}" || has clang++ ||
        die "The engine needs a C++ compiler. On Debian and Ubuntu, install build-essential."
    check_space "${TMPDIR:-/tmp}" "$BUILD_MEGABYTES"
    say "Compiling the engine for this CPU ($1)."
    if on_termux; then
        say "This is done once. Allow 10 to 40 minutes, with the phone plugged in."
        [[ $WAKE_LOCK ]] || say "Keep the screen on and Termux in front, or use --wake-lock."
    else
        say "This is done once. Allow about 10 minutes on 2 cores."
    fi
}

# Make sure that the wheel for target $1 is in its build folder.
keep_wheel() (
    kept_wheel "$1" && exit
    local log=$BUILDS/build.log options=(--no-cache-dir)
    # pip's cache ignores CMAKE_ARGS, so it only serves the desktop's usual build.
    if [[ $1 == native ]] && ! on_termux; then options=(); fi
    if ! pip cache list "${options[@]}" 2>/dev/null | grep -F "llama_cpp_python-${ENGINE#*==}-" >/dev/null; then
        announce_build "$1"
    fi
    if [[ $WAKE_LOCK ]] && on_termux; then hold_wake_lock; fi
    # A wheel that a kill cut short must never be taken for a finished one.
    rm -rf "$BUILDS/partial" "$(build_folder "$1")"
    mkdir -p "$BUILDS/partial"
    CMAKE_ARGS=$(cmake_arguments "$1") CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)} \
        pip wheel --verbose --no-deps --no-binary llama-cpp-python "${options[@]}" \
        --wheel-dir "$BUILDS/partial" "$ENGINE" 2>&1 | tee "$log" | show_progress ||
        explain_failed_build "$log"
    mv "$BUILDS/partial" "$(build_folder "$1")"
)

explain_failed_build() {
    { grep -aiE 'error|killed' "$1" || true; } | tail -n 8 | cut -c 1-200 >&2
    say "The engine could not be built. The whole log is $1."
    if grep -qa 'No space left' "$1"; then
        say "The storage is full. Free some space, then run this again."
    elif grep -qaE 'Killed|signal 9' "$1"; then
        say "The compiler was killed, most likely for memory. Close other apps, then run:"
        say "  CMAKE_BUILD_PARALLEL_LEVEL=1 ./install.sh"
    fi
    exit 1
}

install_engine() {
    keep_wheel "$1"
    pip install -qq --no-deps --force-reinstall "$(build_folder "$1")"/*.whl ||
        die "Could not install the engine. To compile it afresh: ./install.sh --rebuild"
    forget_prebuilt # Or it would be loaded in place of this one.
}

try_engine() {
    # The braces also catch the shell's own "Illegal instruction".
    { LLAMA_CPP_LIB_PATH='' "$VENV/bin/python" -m tensai_tui.engine.worker.features; } 2>&1
}

# A CPU can claim instructions that some of its cores lack. Only running the build tells.
check_engine() {
    local output status=0
    output=$(try_engine) || status=$?
    if ((status == SIGILL_STATUS)); then
        say "This CPU refuses that build (illegal instruction). Switching to a plain, slower one."
        install_engine "$(plain_target)"
        status=0
        output=$(try_engine) || status=$?
    fi
    ((status == 0)) || die "$(tail -n 3 <<<"$output")
The engine does not run (exit status $status). To compile it afresh: ./install.sh --rebuild"
}
