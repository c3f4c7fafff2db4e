#!/usr/bin/env bash
# Installs what is missing, builds build/carom and starts it with the given arguments.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source "$root/third_party/packages.sh"

install_packages "${build_packages[@]}"
# Standard output is the program's alone, so that `./run.sh run ... | jq` works.
[[ -f $root/build/build.ninja ]] || cmake -S "$root" --preset release >&2
cmake --build "$root/build" --target carom >&2
exec "$root/build/carom" "$@"
