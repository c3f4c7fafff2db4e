#!/usr/bin/env bash
# Builds the web page and drives it in Firefox and in WebKit, under Xvfb. Arguments go to Node.js.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source third_party/packages.sh
source third_party/emscripten.sh

./package.sh web
install_packages firefox-esr webkit2gtk-driver xvfb xauth xclip xdotool
conda_environment "$PWD/build-tools/geckodriver" geckodriver
use_emscripten "$PWD/build-tools"
PATH=$PATH:$PWD/build-tools/geckodriver/bin xvfb-run -a -s '-screen 0 1280x900x24' node --test "$@" tests/web/browsers.js
