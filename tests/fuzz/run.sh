#!/bin/sh
# Fuzzes each target for some seconds, starting from the tests' own files. What fails is left in target/fuzz/artifacts.
set -eu
. ./.ci/install.sh
need_packages g++
need_rust
work=$PWD/target/fuzz
PATH=$PATH:$work/bin
command -v cargo-fuzz >/dev/null || cargo install --debug --root "$work" cargo-fuzz
mkdir -p "$work/scene" "$work/saved_game"
cp tests/scenes/*.scene tests/scenes/*.htm tests/pictures/*.scene scenes/slide/slide.scene "$work/scene"
cp tests/fixtures/saved-game-* "$work/saved_game"
cp Cargo.lock "$work"
cp tests/fuzz/manifest.toml "$work/Cargo.toml"
for target in scene saved_game; do
    cargo fuzz run --fuzz-dir "$work" --target-dir "$work" --sanitizer none --no-trace-compares --codegen-units 16 $target "$work/$target" -- \
        -max_total_time="${1:-60}" -timeout=10 -max_len=3000
done
