#!/bin/sh
# Builds target/release/escena.js: the loader, with the bindings and the compressed module inside it. Run it from the
# project's root. With --quick the module is hardly optimised, and keeps the names of its functions.
set -eu
. ./.ci/install.sh
. ./.ci/target.sh
. ./web/module.sh

PROFILE=web
if [ "${1:-}" = --quick ]; then PROFILE=web-quick; fi
WORK=$TARGET/$PROFILE/bound
build_module escena-web $PROFILE "$WORK"

mkdir -p "$TARGET/release"
{
    echo '/*! escena, MIT OR Apache-2.0. Plays scenes in the style of Descartes. */'
    echo '/*! It holds fonts of KaTeX, (c) Design Science, Inc. and Khan Academy, under the SIL Open Font License 1.1. */'
    echo '(function () {'
    # Each scene has bindings and a memory of its own, so one that fails leaves the others alive.
    echo 'function newBindings() {'
    cat "$WORK/escena.js"
    echo 'return wasm_bindgen; }'
    printf 'const MODULE = "%s";\n' "$(base64 <"$WORK/module.gz" | tr -d '\n')"
    cat web/descartes.js web/loader.js
    echo '})();'
} >"$WORK/whole.js"
mv "$WORK/whole.js" "$TARGET/release/escena.js"
echo "$TARGET/release/escena.js: $(gzip -9 <"$TARGET/release/escena.js" | wc -c) bytes gzipped" >&2
