#!/bin/sh
# Runs clippy on the core and the browser player. Run it from the project's root.
set -eu
. ./.ci/install.sh
. ./.ci/target.sh

TRIPLE=wasm32-unknown-unknown

need_target $TRIPLE std,panic_abort
clippy_for_target --package escena-web --target $TRIPLE
