#!/usr/bin/env bash
# Fuzzes each kind of input under sanitizers: run.sh [SECONDS [KIND...]]
# An input that finds a fault is left in build-fuzz. Mend the fault, and move it to inputs/KIND.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source third_party/packages.sh
seconds=${1:-600}
kinds=("${@:2}")
((${#kinds[@]})) || kinds=(scene trajectory mesh formula joint rule assignment link prose answer data picture)

install_packages "${build_packages[@]}" clang libclang-rt-dev
cmake --preset fuzz
cmake --build build-fuzz --target "${kinds[@]/#/fuzz_}"
mkdir -p build-fuzz/corpus/scene "${kinds[@]/#/build-fuzz/corpus/}"
cp scenes/*/*.json build-fuzz/corpus/scene
grep -o '"[a-z_]*"' scenes/scene.schema.json | sort -u | sed 's/.*/"\\&"/; s/""$/\\""/' > build-fuzz/words
for kind in "${kinds[@]}"; do
  "build-fuzz/tests/fuzz/fuzz_$kind" "build-fuzz/corpus/$kind" "tests/fuzz/inputs/$kind" -dict=build-fuzz/words \
    -max_len=2000 -timeout=60 -max_total_time="$seconds" -artifact_prefix="build-fuzz/$kind-"
done
