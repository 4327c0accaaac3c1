# shellcheck shell=bash
# What only a phone needs.

# venv needs python-ensurepip-wheels, which python only recommends.
PACKAGES=(python python-ensurepip-wheels python-pip python-numpy python-lxml termux-api)
PACKAGES_MEGABYTES=500
BUILD_TOOLS=(clang cmake ninja)
BUILD_TOOLS_MEGABYTES=1000

on_termux() { [[ ${TERMUX_VERSION:-} || ${PREFIX:-} == */com.termux/* ]]; }

uses_pacman() { [[ ${TERMUX_APP_PACKAGE_MANAGER:-${TERMUX_MAIN_PACKAGE_FORMAT:-}} == pacman ]]; }

has_package() {
    if uses_pacman; then
        pacman -Q "$1" >/dev/null 2>&1
    else
        [[ $(dpkg-query -W -f '${Status}' "$1" 2>/dev/null) == *' ok installed' ]]
    fi
}

# pkg hands its options to apt or to pacman as they are.
add_packages() {
    local options=(--noconfirm)
    if ! uses_pacman; then
        # Nobody can answer dpkg's question about a changed configuration file.
        options=(-y -o Dpkg::Options::=--force-confold)
        will_compile || options+=(--no-install-recommends) # They include a compiler.
    fi
    pkg install "${options[@]}" "$@"
}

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
    if [[ ! $REBUILD ]] && { [[ $(kept_targets) ]] || kept_wheel prebuilt; }; then return; fi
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
    local missing program tools=()
    if will_compile; then tools=("${BUILD_TOOLS[@]}"); fi
    mapfile -t missing < <(missing_packages "${PACKAGES[@]}" "${tools[@]}")
    if ((${#missing[@]})); then
        say "Installing Termux's packages: ${missing[*]}"
        add_packages "${missing[@]}" ||
            die "pkg failed. Check the connection or run termux-change-repo, then run this again."
    fi
    # A new package on top of old libraries fails to link.
    for program in python3 "${tools[@]}"; do
        "$program" --version >/dev/null ||
            die "$program does not start. Run pkg upgrade, then run this again."
    done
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
