# shellcheck shell=bash
# What the checks share: a scratch folder, a network of their own, a server, and a game between real clients.

set -euo pipefail
script=$(realpath "$0")
repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
cd "$repository"
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# The folder with the parlor-server and the parlor under test.
binaries=${PARLOR_BINARIES:-$target/debug}
unset "${!PARLOR_@}" RUST_LOG
export PATH=$PATH:/usr/sbin:/sbin PARLOR_LANG=en

work=$(mktemp -d)
# Processes to end on the way out, besides this shell's own jobs.
strays=()
tidy_up() {
    local status=$? job
    for job in "${strays[@]}" $(jobs -p); do kill "$job" 2>/dev/null || true; done
    wait
    ((status == 0)) || find "$work" -maxdepth 1 -name "*.log" -exec tail -vn 15 {} + >&2 || true
    rm -rf "$work"
}
trap tidy_up EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT WANTED FOUND
expect() {
    [[ $3 == "$2" ]] || fail "$1: wanted '$2', found '$3'"
    echo "ok: $1"
}

# wait_for COMMAND...: until it succeeds, for at most a minute.
wait_for() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.1
    done
}

need_binaries() {
    [[ -x $binaries/parlor-server && -x $binaries/parlor ]] || fail "first run: cargo build -p parlor-server -p parlor"
}

# Starts the script anew with its own loopback and mounts, so that it can use the documented ports and paths.
isolate() {
    if [[ -z ${ISOLATED:-} ]]; then
        local user=()
        ((EUID == 0)) || user=(--map-root-user)
        rm -rf "$work"
        ISOLATED=1 PARLOR_BINARIES=$binaries exec unshare "${user[@]}" --net --mount "$BASH" "$script" "$@"
    fi
    ip link set lo up
    export no_proxy='*'
}

# start_server FLAG...: sets $server to its process and $url to its address.
start_server() {
    rm -f "$work/banner.log"
    "$binaries/parlor-server" "$@" >"$work/banner.log" 2>"$work/server.log" &
    server=$!
    wait_for grep -q '^listening on' "$work/banner.log"
    # shellcheck disable=SC2034
    url=$(sed -n 's/^listening on //p' "$work/banner.log")
}

stop_server() {
    kill "$server"
    wait "$server" || fail "the server ended with status $?"
}

# A client that leaves the user's saved seats alone.
client() {
    HOME=$work XDG_STATE_HOME=$work/state XDG_DATA_HOME=$work/state timeout 60 "$binaries/parlor" "$@"
}

# last_round URL GAME FILTER
last_round() {
    client --server "$1" --json results "$2" | jq -c ".results[0] | $3"
}

# play_coins URL: Ada opens a room, and Bob follows the link that she is shown.
play_coins() {
    local link ada
    rm -f "$work/ada.log"
    printf '3\n3\n' | client --server "$1" --name Ada create coins --seats 2 --pile 10 >"$work/ada.log" 2>&1 &
    ada=$!
    wait_for grep -q '/r/' "$work/ada.log"
    link=$(grep -Eom 1 'https?://[^ ]+/r/[A-Z0-9]{6}' "$work/ada.log")
    printf '3\n1\n' | client --name Bob join "$link" >"$work/bob.log" 2>&1 || fail "Bob cannot play at $link"
    wait "$ada" || fail "Ada cannot play at $1"
    expect "two clients play coins at $link" '["Ada","Bob"]' "$(last_round "$1" coins .names)"
}

# fetch_page URL: the page, and every file that it names.
fetch_page() {
    local files file
    files=$(curl -fsS "$1" | grep -Eo '(src|href)="[^"]+"' | cut -d '"' -f 2) || fail "no page at $1"
    for file in $files; do
        curl -fsS -o /dev/null "${1%/*}/$file" || fail "the page at $1 lacks $file"
    done
    echo "ok: the page at $1 loads with its files"
}

# try_everything URL: what must be inside the binaries is there: the rules, the page and both word lists.
try_everything() {
    local language
    play_coins "$1"
    fetch_page "$1/"
    for language in en de; do
        printf '%s\n' {a..z} | client --server "$1" --name "Solo-$language" \
            create hangman --seats 1 --language "$language" >"$work/solo.log" 2>&1 || fail "hangman in $language"
        expect "the server picks a word in $language" "[\"Solo-$language\"]" "$(last_round "$1" hangman .names)"
    done
}
