#!/bin/sh
# Builds the three browser players in target/release. Each is the loader, with the bindings and the compressed module inside it.
# Run it from the project's root. With --quick it builds only escena.js, hardly optimised and with the names of its functions.
set -eu
. ./.ci/install.sh
. ./.ci/target.sh
. ./web/module.sh

PROFILE=web
if [ "${1:-}" = --quick ]; then PROFILE=web-quick; fi
BOUND=$TARGET/$PROFILE/bound

# Writes the player $1 from the module that was built last.
write_player() {
    {
        echo "/*! escena, MIT OR Apache-2.0. Plays scenes in the style of Descartes. Build $build. */"
        if [ "$1" = escena.js ]; then
            echo '/*! It holds fonts of KaTeX, (c) Design Science, Inc. and Khan Academy, under the SIL Open Font License 1.1. */'
        fi
        echo '(function () {'
        # Each scene has bindings and a memory of its own, so one that fails leaves the others alive.
        echo 'function newBindings() {'
        cat "$BOUND/escena.js"
        echo 'return wasm_bindgen; }'
        printf 'const MODULE = "%s";\n' "$(base64 <"$BOUND/module.gz" | tr -d '\n')"
        cat web/descartes.js web/loader.js
        echo '})();'
    } >"$BOUND/whole.js"
    mv "$BOUND/whole.js" "$TARGET/release/$1"
    echo "$TARGET/release/$1: $(gzip -9 <"$TARGET/release/$1" | wc -c) bytes gzipped" >&2
}

build_module escena-web $PROFILE "" "$BOUND"
build=$(cksum <"$BOUND/module.gz" | cut -d' ' -f1)
mkdir -p "$TARGET/release"
write_player escena.js
if [ $PROFILE = web ]; then
    build_module escena-web web small "$BOUND"
    write_player escena-small.js
    build_module escena-web web only-pages "$BOUND"
    write_player descartes-min.js
fi
