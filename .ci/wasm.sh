#!/bin/sh
# Runs clippy on the core as a browser would have it, without the desktop's modules and crates. Run it from the
# project's root.
set -eu
. ./.ci/install.sh
. ./.ci/target.sh

TRIPLE=wasm32-unknown-unknown

need_target $TRIPLE std,panic_abort
clippy_for_target --lib --target $TRIPLE
