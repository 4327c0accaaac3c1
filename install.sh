#!/usr/bin/env bash
# Installs tensai on Termux or desktop Linux. docs/reference/installer.md describes each step.
[ -n "${BASH_VERSION:-}" ] || exec bash "$0" "$@"
set -euo pipefail

ROOT=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd -P)
# shellcheck source=install/environment.sh
. "$ROOT/install/environment.sh"
# shellcheck source=install/launcher.sh
. "$ROOT/install/launcher.sh"

usage() {
    cat <<'USAGE'
Usage: ./install.sh [OPTIONS] [--run [ARGS]]

Installs tensai. Safe to run again.

  --run [ARGS]  then start `tensai ARGS`
  --upgrade     fetch the newest version first
  --no-engine   skip the engine: plain requests
                and remote models only. Run
                again without it to add it
  --prebuilt    download the engine, and compile
                only if that fails. Never tried
                on a phone
  --rebuild     compile the engine again
  --wake-lock   keep the phone awake for the
                build; drops your own wake lock
  --force       go on despite a failed check
  --uninstall   remove tensai, keep your data
USAGE
}

upgrade() {
    git -C "$ROOT" pull --ff-only --no-stat ||
        die "Could not fetch the new version; git says why above. Nothing was changed."
    stop_engine
    rm -f "$VENV"/installed-*
}

uninstall() {
    stop_engine
    remove_launcher
    rm -rf "$VENV" "$BUILDS" "$ROOT/tensai.egg-info"
    say "tensai is uninstalled. Your chats, settings and models are kept:"
    if [[ ${TENSAI_HOME:-} ]]; then
        say "  $TENSAI_HOME"
    else
        say "  ${XDG_DATA_HOME:-$HOME/.local/share}/tensai"
        say "  ${XDG_CONFIG_HOME:-$HOME/.config}/tensai"
        say "  ${XDG_CACHE_HOME:-$HOME/.cache}/tensai"
        say "  ${XDG_STATE_HOME:-$HOME/.local/state}/tensai"
    fi
    say "Delete these to remove them too. You can also delete $ROOT."
}

main() {
    local action=install run='' options=()
    READERS=1
    while (($#)) && [[ ! $run ]]; do
        case $1 in
            --run) run=1 ;;
            --upgrade | --uninstall) action=${1#--} ;;
            --no-engine) NO_ENGINE=1 ;;
            --prebuilt) PREBUILT=1 ;;
            --rebuild) REBUILD=1 ;;
            --wake-lock) WAKE_LOCK=1 ;;
            --force) FORCE=1 ;;
            -h | --help) usage && exit ;;
            *) say "Unknown option $1." && usage >&2 && exit 2 ;;
        esac
        [[ $1 == --upgrade ]] || options+=("$1")
        shift
    done
    if [[ $NO_ENGINE && $PREBUILT$REBUILD ]]; then
        say "--no-engine cannot be used with --prebuilt or --rebuild." && exit 2
    fi

    # Standard input and output are tensai's: nothing before it may touch them.
    case $action in
        uninstall)
            uninstall </dev/null >&2
            exit
            ;;
        upgrade)
            if lacks_engine && [[ ! $PREBUILT$REBUILD ]]; then options=(--no-engine "${options[@]}"); fi
            upgrade </dev/null >&2
            exec bash "$ROOT/install.sh" "${options[@]}" "$@" # The new version installs itself.
            ;;
    esac
    # An engine that is there already stays.
    if [[ $NO_ENGINE ]] && ! lacks_engine && engine_installed </dev/null; then NO_ENGINE=''; fi
    # Converting a model needs the engine, and the gguf package, which does not install on Termux.
    if on_termux || [[ $NO_ENGINE ]]; then prepare ''; else prepare convert; fi
    write_launcher </dev/null >&2
    [[ ! $run ]] || exec "$VENV/bin/tensai" "$@"
    if [[ $NO_ENGINE ]]; then
        say "Plain requests and remote models work. For models on this device, add the engine:"
        say "  ./install.sh"
    fi
    say "tensai is ready. Start it with: $(launch_command)"
}

main "$@"
