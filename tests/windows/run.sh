#!/usr/bin/env bash
# Builds the zip for Windows, and tests it and the core under Wine, against build/carom.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source third_party/packages.sh

./package.sh windows
install_packages wine wine64
cmake --preset windows -DCAROM_TESTS=ON
cmake --build build-windows --target core_tests engine_tests

export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true' EXIT
wine build-windows/tests/engine_tests.exe --gtest_brief=1
# MinGW's own sine is too rough near π to judge ours, which the pinned hashes hold to Linux's bits.
wine build-windows/tests/core_tests.exe --gtest_brief=1 --gtest_filter=-PortableMath.IsWithinAFewUlpsOfTheSystems
wineserver --wait
CAROM=$PWD/build/carom PYTHONPATH=tests/cli python3 -B tests/windows/wine_test.py
