#!/bin/sh
# Runs clippy on the core, the browser player and the studio. Run it from the project's root.
set -eu
. ./.ci/install.sh
. ./.ci/target.sh

TRIPLE=wasm32-unknown-unknown

need_target $TRIPLE std,panic_abort
clippy_for_target --package escena-web --package escena-studio --target $TRIPLE
