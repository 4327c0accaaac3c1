# shellcheck shell=bash
# An engine counts as installed once it has run a tiny model. One that fails gives way to a safer one.

TRIAL_SECONDS=120

run_trial() {
    # The braces also catch the shell's own "Illegal instruction".
    { LLAMA_CPP_LIB_PATH='' timeout --foreground "$TRIAL_SECONDS" \
        "$VENV/bin/python" -m tensai_tui.engine.worker.trial >/dev/null; } 2>&1
}

# Try the installed engine, which messages call $1. One that fails is removed.
passes_trial() {
    local output status=0 reason
    output=$(run_trial) || status=$?
    case $status in
        0) return 0 ;;
        3) reason=${output##*$'\n'} ;;
        124) reason="It hangs." ;;
        13[2-69] | 159) reason="It died of SIG$(kill -l "$status")." ;;
        # Python's own trouble, or a kill from outside: no other build would do better.
        *) die "$(tail -n 3 <<<"$output")
The engine's trial could not be run (exit status $status). Put that right, then run this again." ;;
    esac
    say "$1 failed its trial. $reason"
    remove_engine
    return 1
}

# Install the wheel of target $1, which messages call $2. One that fails is discarded.
adopt_wheel() {
    remove_engine
    pip install -qq "$(build_folder "$1")"/*.whl ||
        die "Could not install the engine. Check the connection, or compile it afresh: ./install.sh --rebuild"
    if ! passes_trial "$2 ($1)"; then
        rm -f "$(build_folder "$1")"/*.whl
        return 1
    fi
    forget_prebuilt # Or the next installation would go back to it.
    [[ $1 == "$(best_target)" ]] ||
        say "Using a safer build ($1), which may be slower. To start over: ./install.sh --rebuild"
}

# Leaves a compiled engine that has passed the trial, or dies.
install_compiled() {
    local target failed
    # A kept wheel may date from other flags or another CPU, so its failure does not rule out its target.
    for target in $(kept_targets); do
        if adopt_wheel "$target" "The kept engine"; then return; fi
    done
    for target in $(targets); do
        failed=$(build_folder "$target")/failed
        [[ ! -f $failed ]] || continue
        keep_wheel "$target"
        if adopt_wheel "$target" "The new engine"; then return; fi
        touch "$failed"
    done
    die "No build of the engine runs on this CPU. To compile them afresh: ./install.sh --rebuild
To do without: ./install.sh --no-engine"
}
