# shellcheck shell=bash
# What only a phone needs.

PACKAGES=(python python-pip python-numpy python-lxml termux-api)
PACKAGES_MEGABYTES=500
BUILD_TOOLS=(clang cmake ninja)
BUILD_TOOLS_MEGABYTES=1000

on_termux() { [[ ${TERMUX_VERSION:-} || ${PREFIX:-} == */com.termux/* ]]; }

# Whether every core lists the feature $1.
cpu_has() {
    local features
    features=$(grep -s '^Features' /proc/cpuinfo) && ! grep -qvw "$1" <<<"$features"
}

# Named features, not -mcpu=native, which has crashed on Snapdragons that hide SVE.
phone_target() {
    cpu_has asimddp || { echo armv8-a && return; }
    printf armv8.2-a+dotprod
    if cpu_has asimdhp; then printf +fp16; fi
    if cpu_has i8mm; then printf +i8mm; fi
    echo
}

has_package() { [[ $(dpkg-query -W -f '${Status}' "$1" 2>/dev/null) == *' ok installed' ]]; }

# Nobody can answer dpkg's question about a changed configuration file.
add_packages() { pkg install -y -o Dpkg::Options::=--force-confold "$@"; }

missing_packages() {
    local package
    for package; do has_package "$package" || echo "$package"; done
}

has_api_app() {
    [[ ${TERMUX_API_VERSION:-}${TERMUX_API_APP__VERSION_NAME:-} ]] && return
    # Installed since this shell started? pm fails if any of its streams is the terminal.
    [[ $(timeout 10 pm list packages --user "${TERMUX__USER_ID:-0}" com.termux.api \
        </dev/null 2>&1) == *package:com.termux.api* ]]
}

# What can be put right during the build or after it, at no cost.
advise_on_phone() {
    local version=${TERMUX_VERSION:-}
    [[ $version != googleplay.* ]] || return 0
    if [[ $version && $(printf '%s\n' "$version" 0.118.2 | sort -V | head -n 1) != 0.118.2 ]]; then
        say "Note: Termux $version is old, and timers and alarms may fail. Update it to 0.118.2 or later."
    fi
    has_api_app ||
        say "Note: the Termux:API app is missing. Clipboard, torch, contacts, position and" \
            "notifications need it. Install it from where you got Termux, and open it once."
}

# What would waste the build.
check_phone() {
    case $ROOT in
        /storage/* | /sdcard/* | /mnt/*)
            die "Android runs nothing from shared storage. Clone tensai in Termux's home folder."
            ;;
    esac
    if [[ ! $REBUILD ]] && { kept_wheel "$(best_target)" || kept_wheel prebuilt; }; then return; fi
    [[ ${TERMUX_VERSION:-} != googleplay.* ]] ||
        refuse "This Termux comes from Google Play, and cannot set timers or alarms. The one" \
            "from F-Droid or GitHub can, but switching erases Termux's files: switch first."
    [[ $NO_ENGINE || $(uname -m) == *64 ]] ||
        refuse "This Termux is 32-bit: the engine may not build, and would be very slow." \
            "--no-engine does without it."
    check_space "$ROOT" "$(megabytes_needed)"
    if will_compile; then advise_on_phone; fi
}

megabytes_needed() {
    local total=0
    [[ ! $(missing_packages "${PACKAGES[@]}") ]] || total=$PACKAGES_MEGABYTES
    if will_compile; then
        total=$((total + BUILD_MEGABYTES))
        [[ ! $(missing_packages "${BUILD_TOOLS[@]}") ]] || total=$((total + BUILD_TOOLS_MEGABYTES))
    fi
    echo "$total"
}

install_packages() {
    local missing program tools=() options=(--no-install-recommends)
    if will_compile; then tools=("${BUILD_TOOLS[@]}") options=(); fi
    mapfile -t missing < <(missing_packages "${PACKAGES[@]}" "${tools[@]}")
    if ((${#missing[@]})); then
        say "Installing Termux's packages: ${missing[*]}"
        add_packages "${options[@]}" "${missing[@]}" ||
            die "pkg failed. Check the connection or run termux-change-repo, then run this again."
    fi
    # A new package on top of old libraries fails to link.
    for program in python3 "${tools[@]}"; do
        "$program" --version >/dev/null ||
            die "$program does not start. Run pkg upgrade, then run this again."
    done
    will_compile || return 0
    # Apart from the rest: its own installation compiles, and tensai can do without it.
    has_package python-cryptography || add_packages python-cryptography ||
        say "Note: python-cryptography did not install, so some encrypted PDFs will not open."
}

prepare_phone() {
    on_termux || return 0
    check_phone
    install_packages
}

# Until this shell ends. Termux has one lock, so releasing it also drops the user's own.
hold_wake_lock() {
    trap 'timeout 10 termux-wake-unlock || true' EXIT
    timeout 10 termux-wake-lock || say "Could not take the wake lock. Keep the screen on."
}
