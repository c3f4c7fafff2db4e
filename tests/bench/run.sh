#!/usr/bin/env bash
# Builds the benchmarks and prints the comparison table. Arguments choose workloads by name.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source third_party/packages.sh

install_packages "${build_packages[@]}" "${test_packages[@]}" "${bench_packages[@]}"
install_jolt build/jolt
cmake --preset bench >&2
cmake --build build --target side_by_side kernels >&2
build/tests/bench/side_by_side "$@"
