# Sourced by run and test, with $root set: keeps .venv in step with pyproject.toml.

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null
}

# install NAME TARGET: gives TARGET to pip, unless that was done for this pyproject.toml and constraints.txt.
install() {
    stamp="$root/.venv/installed-$1"
    wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then
        return
    fi
    if [ ! -x "$root/.venv/bin/pip" ] || ! is_recent "$root/.venv/bin/python"; then
        python=${PYTHON:-python3}
        if ! is_recent "$python"; then
            echo "Quizmetry needs Python 3.15 or later. Install it, or name it in the PYTHON variable." >&2
            exit 2
        fi
        "$python" -m venv --clear "$root/.venv" >&2
    fi
    echo "Installing Quizmetry and its libraries into .venv. The first time takes a few minutes." >&2
    "$root/.venv/bin/pip" install --quiet --disable-pip-version-check \
        --constraint "$root/constraints.txt" --editable "$2" >&2
    echo "$wanted" >"$stamp"
}
