#!/bin/sh
# Checks the JavaScript, and tests the browser player in browsers. Run it from the project's root, once the program and
# the player are built. Given files of tests, it runs those and checks nothing else.
set -eu
. ./.ci/install.sh

need_browser_tools
if [ $# = 0 ]; then
    tests/web/node_modules/.bin/eslint --config tests/web/eslint.config.js --max-warnings 0 web tests docs/editors/vscode/extension.js
    tests/web/node_modules/.bin/tsc --project tests/web
    need_npm_packages web/studio
    tests/web/node_modules/.bin/tsc --project web/studio
    sh docs/editors/vscode/build.sh
    tests/web/node_modules/.bin/tsc --project docs/editors/vscode
    set -- tests/web/*.test.js
fi
node --test --test-concurrency=2 --test-reporter=spec "$@"
