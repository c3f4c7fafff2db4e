#!/usr/bin/env bash
# Installs what is missing, builds everything and runs every test. Arguments go to CTest.
# --full goes on under the sanitizers, with clang, with conda-forge's libraries, in three browsers,
# through pip and JupyterLab, on other Linuxes, and under Wine.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
source third_party/packages.sh
source tests/presets.sh

install_packages "${build_packages[@]}" "${test_packages[@]}"
if [[ ${1:-} != --full ]]; then
  test_preset "${CAROM_PRESET:-test}" build all "$@"
  exit
fi
install_packages clang
test_preset test build all
test_preset sanitize build-sanitize "core_tests engine_tests gui_tests" -R '^(core|engine|gui)\.'
# What Mesa's driver holds when it is unloaded would count as leaks.
ASAN_OPTIONS=detect_leaks=0 test_preset sanitize build-sanitize render_tests -R '^render\.'
test_preset threads build-threads core_tests -R 'Runner|OnAThread|Recovery'
test_preset clang build-clang all
test_with_conda
tests/web/run.sh
tests/web/browsers.sh
tests/python/installs.sh
tests/linux/run.sh
tests/windows/run.sh
