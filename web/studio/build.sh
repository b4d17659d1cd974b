#!/bin/sh
# Builds target/release/studio.html. Run it from the project's root, after web/build.sh: the page holds the players that it packs.
set -eu
. ./.ci/install.sh
. ./.ci/target.sh
. ./web/module.sh

need_npm_packages web/studio
build_module escena-studio studio "" "$TARGET/studio/bound"
node web/studio/build.js "$TARGET/studio/bound" "$TARGET/release/studio.html" "$TARGET/release"
echo "$TARGET/release/studio.html: $(wc -c <"$TARGET/release/studio.html") bytes" >&2
