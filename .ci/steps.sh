# shellcheck shell=bash
# What .ci/run and tools/release-checks share: they install what they lack, run every step even if one fails,
# and list the failures at the end.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
tools=$target/tools
export CI=1 CARGO_INCREMENTAL=0 PATH=$tools/bin:$PATH:/usr/sbin:/sbin:$tools/usr/bin:$tools/usr/sbin
mkdir -p "$tools/bin"
log=$(mktemp)
trap 'rm -f "$log"' EXIT
failed=()

apt() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qy "$@")
    if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi
}

# from_debian PROGRAM[:PACKAGE]...
from_debian() {
    local pair missing=()
    for pair; do command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}"); done
    python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
    ((${#missing[@]} > 0)) || return 0
    apt update && apt install --no-install-recommends "${missing[@]}"
}

# from_conda PROGRAM, for what Debian 12 lacks.
from_conda() {
    [[ -x $tools/$1/bin/$1 ]] || micromamba create -qy -p "$tools/$1" -c conda-forge "$1" || return
    ln -sf "$tools/$1/bin/$1" "$tools/bin/"
}

# Keeps the end of a failed step's output for the summary, since some CI services show only a run's last lines.
step() {
    local start=$SECONDS
    printf '\n=== %s\n' "$*"
    "$@" 2>&1 | tee "$log" || failed+=("$(tail -n 40 "$log")"$'\n'"FAILED: $*")
    echo "=== $* took $((SECONDS - start)) s"
}

# With the tests' features, so that no dependency is compiled twice. The checks then build nothing themselves.
build_once() {
    step cargo build --locked --bins --tests
    export PARLOR_BINARIES=$target/debug
}

sum_up() {
    if ((${#failed[@]} > 0)); then
        printf '\n%s\n' "${failed[@]}"
        exit 1
    fi
    printf '\nEvery step passed, in %d s.\n' "$SECONDS"
}
