# shellcheck shell=bash
# The `tensai` command on PATH.

LAUNCHER=$HOME/.local/bin/tensai
if on_termux && [[ ${PREFIX:-} ]]; then LAUNCHER=$PREFIX/bin/tensai; fi
LAUNCHER_MARK="# Written by tensai's install.sh."

quoted() { printf "'%s'" "${1//\'/\'\\\'\'}"; }

# Only shell built-ins stand between the user and Python.
launcher_text() {
    cat <<LAUNCHER
#!$(command -v sh)
$LAUNCHER_MARK
root=$(quoted "$ROOT")
python=$(quoted "$(readlink -e "$VENV/bin/python")")
[ "\$root/.venv/bin/python" -ef "\$python" ] && exec "\$root/.venv/bin/tensai" "\$@"
if [ -d "\$root/.venv" ]; then
    printf '%s\n' "Python has changed since tensai was installed, as after pkg upgrade." \\
        "To repair it, with your data kept and no new build, run:" "  \$root/install.sh${NO_ENGINE:+ --no-engine}"
else
    printf '%s\n' "tensai is no longer installed in \$root." "Run install.sh in its folder."
fi >&2
exit 1
LAUNCHER
}

write_launcher() {
    local text
    text=$(launcher_text)
    if [[ -e $LAUNCHER || -L $LAUNCHER ]]; then
        grep -qsxF "$LAUNCHER_MARK" "$LAUNCHER" || return 0 # Someone else's, such as pip's.
        [[ $(<"$LAUNCHER") != "$text" ]] || return 0
    fi
    { mkdir -p "${LAUNCHER%/*}" && echo "$text" >"$LAUNCHER" && chmod +x "$LAUNCHER"; } ||
        say "Could not write $LAUNCHER."
}

owns_launcher() { grep -qsxF "root=$(quoted "$ROOT")" "$LAUNCHER"; }

remove_launcher() {
    if owns_launcher; then rm -f "$LAUNCHER"; fi
}

launch_command() {
    if ! owns_launcher; then
        echo "$VENV/bin/tensai ($LAUNCHER was left as it is)"
    elif [[ $(command -v tensai) -ef $LAUNCHER ]]; then
        echo tensai
    else
        echo "$LAUNCHER (add its folder to PATH to type just tensai)"
    fi
}
