# Builds a module for browsers. Source it after .ci/install.sh and .ci/target.sh, from the project's root.

TRIPLE=wasm32-unknown-unknown
# The stack cannot grow, and reading the longest expression that is allowed takes this much.
STACK_BYTES=8388608

# Builds the package $1 with the profile $2, and writes its bindings and its gzipped module in the folder $3.
build_module() {
    need_packages gcc libc6-dev gzip
    need_rust
    cargo build --locked --manifest-path web/bind/Cargo.toml --target-dir "$TARGET/web-bind" --example bind
    need_target $TRIPLE std,panic_abort
    # Every browser that can unzip the module has vector instructions. Inlining little but what is marked for it saves a
    # tenth of the download.
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 -C llvm-args=-inline-threshold=40" \
        cargo rustc --locked $BUILD_STD --package "$1" --crate-type cdylib --target $TRIPLE --profile "$2" -- \
        -C link-arg=-zstack-size=$STACK_BYTES
    case $2 in *-quick) names=--quick ;; *) names= ;; esac
    "$TARGET/web-bind/debug/examples/bind" "$TARGET/$TRIPLE/$2/$(echo "$1" | tr - _).wasm" "$3" $names
}
