#!/usr/bin/env bash
# Installs what is missing, builds everything and runs every test. Arguments go to CTest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
source third_party/packages.sh

install_packages "${build_packages[@]}" "${test_packages[@]}"
cmake --preset "${CAROM_PRESET:-test}"
cmake --build build
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
