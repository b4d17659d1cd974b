# Makes another system's standard library available to cargo. Source it after install.sh, from the project's root.

TARGET=$(realpath -m "${CARGO_TARGET_DIR:-target}" 2>/dev/null || echo "$PWD/target")

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Prepares for the triple $1, and sets BUILD_STD to the option that cargo then needs, if any. Where rustup cannot supply
# the library, cargo builds it from conda-forge's copy of the source: the crates listed in $2, or else the usual ones.
need_target() {
    need_packages gcc libc6-dev
    need_rust
    BUILD_STD=
    if [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"; then return 0; fi
    version=$(rustc --version | cut -d' ' -f2)
    prefix=$TARGET/toolchains/rust-src-$version
    if [ ! -e "$prefix/complete" ]; then
        command -v micromamba >/dev/null || fail "needs either 'rustup target add $1' to work, or micromamba"
        echo "Installing rust-src $version from conda-forge" >&2
        rm -rf "$prefix"
        micromamba create --quiet --yes --no-deps --root-prefix "$TARGET/toolchains/mamba" --prefix "$prefix" \
            --override-channels --channel conda-forge "rust-src=$version"
        touch "$prefix/complete"
    fi
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$prefix/lib/rustlib/src/rust/library"
    BUILD_STD=-Zbuild-std${2:+=$2}
}

# Runs clippy with these options and with warnings denied, after need_target.
clippy_for_target() {
    cargo clippy --locked $BUILD_STD "$@" -- --deny warnings
}
