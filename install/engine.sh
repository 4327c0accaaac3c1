# shellcheck shell=bash
# Compiling llama-cpp-python, once for each version and target. A target is `native` (the compiler
# decides), `avx2`, `plain` (any x86 CPU) or an ARM architecture such as armv8.2-a+dotprod.

ENGINE=$(grep -o 'llama-cpp-python==[0-9a-z.]*' "$ROOT/pyproject.toml")
# The wheel suits every Python 3, so keeping it spares a build when Python changes.
BUILDS=${XDG_CACHE_HOME:-$HOME/.cache}/tensai-build
BUILD_MEGABYTES=1000

# Whether every core lists each of these features.
cpu_has() {
    local features feature
    features=$(grep -sE '^(Features|flags)' /proc/cpuinfo) || return
    for feature; do ! grep -qvw "$feature" <<<"$features" || return; done
}

arm_targets() {
    local target=armv8.2-a+dotprod
    if cpu_has asimdhp; then target+=+fp16; fi
    if cpu_has asimddp i8mm; then echo "$target+i8mm"; fi
    if cpu_has asimddp; then echo "$target"; fi
    echo armv8-a
}

# The targets that may suit this CPU, from the fastest to the safest.
targets() {
    if [[ $(uname -m) == aarch64 ]]; then
        on_termux || echo native # It has crashed on Snapdragons that hide SVE.
        arm_targets
    else
        echo native
        if cpu_has avx2 bmi2 fma f16c; then echo avx2; fi
        echo plain
    fi
}

best_target() { targets | sed -n 1p; }

native_has_amx() {
    [[ $("${CXX:-c++}" -march=native -dM -E -x c++ /dev/null 2>/dev/null) == *__AMX_INT8__* ]]
}

cmake_arguments() {
    printf %s "-DLLAVA_BUILD=ON -DLLAMA_OPENSSL=OFF -DLLAMA_SUBPROCESS=OFF"
    if on_termux; then printf %s " -DGGML_OPENMP=OFF"; fi
    case $1 in
        arm*) printf %s " -DGGML_NATIVE=OFF -DGGML_CPU_ARM_ARCH=$1" ;;
        # GCC 12 drops the stores that configure AMX's tiles, and the first batch crashes.
        # GGML_AMX_INT8=OFF is no cure: a native build never reads it.
        native) if native_has_amx; then printf ' -DCMAKE_%s_FLAGS=-mno-amx-int8' C CXX; fi ;;
        avx2) printf ' -DGGML_%s' NATIVE=OFF {SSE42,AVX,AVX2,BMI2,FMA,F16C}=ON ;;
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

# A wheel with no libmtmd stays in use until --rebuild: only sight needs it, and a compile is long.
build_folder() { echo "$BUILDS/${ENGINE#*==}-$1"; }
kept_wheel() { compgen -G "$(build_folder "$1")/*.whl" >/dev/null; }

kept_targets() {
    local target
    for target in $(targets); do
        if kept_wheel "$target"; then echo "$target"; fi
    done
}

remove_engine() {
    stop_engine
    pip uninstall -qq --yes llama-cpp-python
    rm -rf "$VENV/prebuilt"
}

forget_engine() {
    stop_engine
    rm -rf "$BUILDS"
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
    local log=$BUILDS/build.log
    announce_build "$1"
    if [[ $WAKE_LOCK ]] && on_termux; then hold_wake_lock; fi
    # A wheel that a kill cut short must never be taken for a finished one.
    rm -rf "$BUILDS/partial" "$(build_folder "$1")"
    mkdir -p "$BUILDS/partial"
    # pip's cache ignores CMAKE_ARGS, so it would serve one build for every target.
    CMAKE_ARGS=$(cmake_arguments "$1") CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)} \
        pip wheel --verbose --no-deps --no-binary llama-cpp-python --no-cache-dir \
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
