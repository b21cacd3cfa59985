# shellcheck shell=bash
# Compiles Parlor for each system that has a download, with Zig as the C compiler and linker.

systems=(windows-x86_64 macos-apple macos-intel linux-x86_64 linux-arm64)
mkdir -p "${CARGO_TARGET_DIR:-target}/cross"
cross=$(realpath "${CARGO_TARGET_DIR:-target}/cross")

rust_target() {
    case $1 in
        windows-x86_64) echo x86_64-pc-windows-gnullvm ;;
        macos-apple) echo aarch64-apple-darwin ;;
        macos-intel) echo x86_64-apple-darwin ;;
        linux-x86_64) echo x86_64-unknown-linux-musl ;;
        linux-arm64) echo aarch64-unknown-linux-musl ;;
        *) echo "There is no system '$1'. The systems are: ${systems[*]}" >&2 && return 2 ;;
    esac
}

install_zig() {
    local wanted=(cargo-zigbuild==0.24.0 ziglang==0.17.1)
    if [[ $(cat "$cross/zig/installed" 2>/dev/null) != "${wanted[*]}" ]]; then
        python3 -m venv "$cross/zig"
        "$cross/zig/bin/pip" install --quiet --disable-pip-version-check "${wanted[@]}"
        echo "${wanted[*]}" >"$cross/zig/installed"
    fi
    export PATH=$cross/zig/bin:$PATH CARGO_ZIGBUILD_CACHE_DIR=$cross/zig/wrappers
    export ZIG_GLOBAL_CACHE_DIR=$cross/zig/cache ZIG_LOCAL_CACHE_DIR=$cross/zig/cache
}

# Lets cargo compile the standard library itself, from rustup's copy of the source or else conda-forge's.
find_standard_library() {
    local version library=lib/rustlib/src/rust/library
    export RUSTC_BOOTSTRAP=1
    [[ ! -d $(rustc --print sysroot)/$library ]] || return 0
    version=$(rustc --version | cut -d ' ' -f 2)
    export __CARGO_TESTS_ONLY_SRC_ROOT=$cross/rust-src-$version/$library
    [[ ! -d $__CARGO_TESTS_ONLY_SRC_ROOT ]] || return 0
    command -v micromamba >/dev/null || { echo "First run: rustup target add $1" >&2 && return 1; }
    micromamba create -qy -p "$cross/rust-src-$version" -c conda-forge --no-deps "rust-src=$version"
}

# cross_cargo zigbuild|check|test SYSTEM ARGUMENT...
cross_cargo() (
    triple=$(rust_target "$2")
    arguments=(--locked --target "$triple" --target-dir "$cross")
    if [[ ! -d $(rustc --print target-libdir --target "$triple") ]]; then
        find_standard_library "$triple"
        arguments+=(-Zbuild-std)
        # musl's start-up files come with rustup's library. Without it, Zig's own must do.
        [[ $2 != linux-* ]] || export RUSTFLAGS="${RUSTFLAGS:-} -C link-self-contained=no"
    fi
    # Zig would ask for macOS 15, which many Macs in use cannot get.
    [[ $2 != macos-* ]] || export MACOSX_DEPLOYMENT_TARGET=11.0
    if [[ $(uname) == Darwin && $2 == macos-* ]]; then
        cargo "${1#zig}" "${arguments[@]}" "${@:3}"
    else
        install_zig
        cargo-zigbuild "$1" "${arguments[@]}" "${@:3}"
    fi
)

# What tools/deploy/checks/system needs, without optimisation.
compile_for_check() {
    case $1 in
        # The client has the same code on every Linux, and would take half as long again to compile.
        linux-*) cross_cargo zigbuild "$1" --package parlor-server ;;
        macos-*) cross_cargo check "$1" --package parlor-server --package parlor ;;
        *) cross_cargo zigbuild "$1" --package parlor-server --package parlor ;;
    esac
}
