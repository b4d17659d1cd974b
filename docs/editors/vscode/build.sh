#!/bin/sh
# Builds target/escena.vsix. Run it from the project's root.
set -eu
. ./.ci/install.sh
. ./.ci/target.sh

need_npm_packages docs/editors/vscode
mkdir -p "$TARGET"
cd docs/editors/vscode
node_modules/.bin/esbuild extension.js --bundle --minify --platform=node --external:vscode --outfile=built/extension.js
node_modules/.bin/vsce package --no-dependencies --allow-missing-repository --skip-license --out "$TARGET/escena.vsix"
