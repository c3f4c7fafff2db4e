#!/usr/bin/env bash
# Builds the web page and drives it in headless Chromium, against build/carom. Arguments go to Node.js.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source third_party/packages.sh
source third_party/emscripten.sh

./package.sh web
install_packages chromium
use_emscripten "$PWD/build-tools"
install_node_tools
node --test --test-concurrency=1 "$@" tests/web/*.test.js
