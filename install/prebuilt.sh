# shellcheck shell=bash
# llama.cpp's own build in place of a compile. This has never been tried on a phone.

# The release of the commit in tensai_tui/engine/worker/prebuilt.py, which refuses any other.
RELEASE=b12651
RELEASE_PAGE=https://api.github.com/repos/ggml-org/llama.cpp/releases/tags/$RELEASE
KEPT_PREBUILT=$(build_folder prebuilt)

# Whether an earlier installation, of any version, settled on a prebuilt engine.
chose_prebuilt() { [[ -d $VENV/prebuilt ]] || compgen -G "$BUILDS/*-prebuilt" >/dev/null; }

forget_prebuilt() { rm -rf "$BUILDS"/*-prebuilt "$VENV/prebuilt"; }

release_platform() {
    case $(on_termux && echo android || echo linux)-$(uname -m) in
        android-aarch64) echo android-arm64 ;;
        linux-aarch64) echo ubuntu-arm64 ;;
        linux-x86_64) echo ubuntu-x64 ;;
        *) say "llama.cpp publishes no build for this CPU." && return 1 ;;
    esac
}

# Gives up on a connection that has stalled for a minute.
fetch() {
    curl --fail --location --silent --show-error --globoff --connect-timeout 30 \
        --speed-limit 1 --speed-time 60 --url "$@"
}

# Prints the archive's SHA-256, then its address: the user's, or those that GitHub lists.
locate_archive() {
    local platform page
    if [[ ${PREBUILT_URL:-} ]]; then
        [[ ${PREBUILT_SHA256:-} ]] || { say "PREBUILT_URL needs PREBUILT_SHA256." && return 1; }
        echo "$PREBUILT_SHA256 $PREBUILT_URL"
        return
    fi
    platform=$(release_platform) && page=$(fetch "$RELEASE_PAGE") || return
    "$VENV/bin/python" -c '
import json, sys
name, pinned = sys.argv[1:]
try:
    asset = {each["name"]: each for each in json.load(sys.stdin)["assets"]}[name]
    print(pinned or asset["digest"].removeprefix("sha256:"), asset["browser_download_url"])
except (ValueError, LookupError, TypeError, AttributeError):
    sys.exit(f"GitHub lists no {name} with a checksum.")
' "llama-$RELEASE-bin-$platform.tar.gz" "${PREBUILT_SHA256:-}" <<<"$page"
}

# Put the libraries of the checked archive in $1/lib. Its programs are left out, and so are the
# armv9 plug-ins: they use SVE, which no check here covers, and would win wherever it is listed.
fetch_libraries() {
    local wanted address found archive=$1/archive.tar.gz
    read -r wanted address < <(locate_archive) || return
    fetch "$address" --output "$archive" || return
    read -r found _ < <(sha256sum <"$archive")
    [[ $found == "${wanted,,}" ]] ||
        { say "The archive's SHA-256 is $found, and should be $wanted." && return 1; }
    mkdir "$1/lib" && tar -xzf "$archive" -C "$1/lib" --strip-components=1 --no-same-owner \
        --wildcards --exclude='*armv9*' \
        '*/libllama.so*' '*/libggml.so*' '*/libggml-base.so*' '*/libggml-cpu*' || return
    tar -xzf "$archive" -C "$1/lib" --strip-components=1 --no-same-owner \
        --wildcards '*/libmtmd.so*' 2>/dev/null ||
        say "The archive has no libmtmd, so models on this device will not see pictures."
    rm "$archive"
}

# Make sure that the libraries, and a wheel of the bindings alone, are in their build folder.
keep_prebuilt() {
    kept_wheel prebuilt && return
    local partial=$BUILDS/partial
    say "Fetching a prebuilt engine. This has never been tried on a phone."
    rm -rf "$partial" "$KEPT_PREBUILT"
    mkdir -p "$partial" && fetch_libraries "$partial" || return
    # Kept out of pip's cache, where it would be taken for a compiled engine.
    pip wheel -qq --no-deps --no-binary llama-cpp-python --no-cache-dir \
        --config-settings wheel.cmake=false --wheel-dir "$partial" "$ENGINE" &&
        mv "$partial" "$KEPT_PREBUILT"
}

# Leaves a prebuilt engine that has been seen to run, or else no engine at all.
install_prebuilt() {
    remove_engine
    if keep_prebuilt && cp -a "$KEPT_PREBUILT/lib" "$VENV/prebuilt" &&
        pip install -qq "$KEPT_PREBUILT"/*.whl && passes_trial "The prebuilt engine"; then return; fi
    remove_engine
    forget_prebuilt
    rm -rf "$BUILDS/partial"
    say "No prebuilt engine could be used, so it will be compiled."
    say "To do without for now, press Ctrl+C and run: ./install.sh --no-engine"
    return 1
}
