# Builds a module for browsers. Source it after .ci/install.sh and .ci/target.sh, from the project's root.

TRIPLE=wasm32-unknown-unknown
# The stack cannot grow, and reading the longest expression that is allowed takes this much.
STACK_BYTES=8388608
# A browser compiles each function when it is first called, with all that is inlined in it. LLVM inlines any function that has one
# caller, by a bonus that cannot be set, so all other costs are made twenty times their usual size. Its limits grow by less.
# That makes a pupil's download smaller, and takes a tenth off the time to start.
LITTLE_INLINING="inline-instr-cost=100 inline-call-penalty=500 inline-threshold=800 inlinehint-threshold=4000
    inline-cold-callsite-threshold=400 inlinecold-threshold=400"

need_packages gcc libc6-dev gzip
need_rust
cargo build --locked --manifest-path web/bind/Cargo.toml --target-dir "$TARGET/web-bind" --example bind
need_target $TRIPLE std,panic_abort

# Builds the package $1 with the profile $2 and the feature $3, and writes its bindings and its gzipped module in the folder $4.
build_module() {
    # Every browser that can unzip the module has vector instructions.
    flags="-C target-feature=+simd128"
    if [ "$2" = web ]; then
        for setting in $LITTLE_INLINING; do flags="$flags -C llvm-args=-$setting"; done
    fi
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=$flags \
        cargo rustc --locked $BUILD_STD --package "$1" --crate-type cdylib --target $TRIPLE --profile "$2" --features "$3" \
        -- -C link-arg=-zstack-size=$STACK_BYTES
    case $2 in *-quick) names=--quick ;; *) names= ;; esac
    "$TARGET/web-bind/debug/examples/bind" "$TARGET/$TRIPLE/$2/$(echo "$1" | tr - _).wasm" "$4" $names
}
