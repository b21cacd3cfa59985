# shellcheck shell=bash
# Installs the peers and the type checker, and sets $peers and $target. Only standard error is written to.

peers=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
target=$(realpath -m "${CARGO_TARGET_DIR:-$peers/../../../target}")

# Colyseus needs Node.js 22 or newer.
if ! node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; then
    if [[ ! -x $target/tools/node/bin/node ]]; then
        command -v micromamba >/dev/null || { echo "First install Node.js 22 or newer." >&2 && exit 1; }
        micromamba create -qy -p "$target/tools/node" -c conda-forge nodejs=24 >&2
    fi
    PATH=$target/tools/node/bin:$PATH
fi

if ! cmp -s "$peers/package-lock.json" "$peers/node_modules/.installed"; then
    (cd "$peers" && npm ci --no-audit --no-fund --loglevel=error && cp package-lock.json node_modules/.installed) >&2
fi
