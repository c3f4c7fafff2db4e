#!/usr/bin/env bash
# Installs what is missing, builds build/carom and starts it with the given arguments.
# With --web [PORT], builds the web page instead, and serves it on this computer.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source "$root/third_party/packages.sh"

if [[ ${1:-} == --web ]]; then
  "$root/package.sh" web >&2
  echo "Carom is at http://localhost:${2:-8000}/ until you press Ctrl+C. The folder to host is $root/build/web"
  exec python3 -m http.server --bind 127.0.0.1 --directory "$root/build/web" "${2:-8000}"
fi
install_packages "${build_packages[@]}"
# Standard output is the program's alone, so that `./run.sh run ... | jq` works.
[[ -f $root/build/build.ninja ]] || cmake -S "$root" --preset release >&2
cmake --build "$root/build" --target carom >&2
exec "$root/build/carom" "$@"
