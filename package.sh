#!/usr/bin/env bash
# Installs what is missing, and builds something to hand out:
#   web       build/web, a folder for any static host. `carom share` needs it too.
#   windows   build-windows/carom-VERSION-windows.zip
#   deb       build/carom_VERSION_ARCH.deb
#   python    a wheel in build/wheels, for the version of Python that follows, or else for python3's
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
source third_party/packages.sh
source third_party/sources.sh
source third_party/emscripten.sh

build_web() (
  install_packages "${build_packages[@]}" "${source_packages[@]}" "${web_packages[@]}"
  fetch_sources "$PWD/build-sources"
  use_emscripten "$PWD/build-tools"
  install_node_tools
  [[ -f build-web/build.ninja ]] || emcmake cmake --preset web
  cmake --build build-web
  install -D -m 644 build-web/index.html build/web/index.html
)

build_package() {
  [[ -f $2/build.ninja ]] || cmake --preset "$1"
  cmake --build "$2" --target package
}

# auditwheel copies in the libraries that other machines may lack.
build_wheel() {
  local tools=$PWD/build-tools/wheel-$1
  conda_environment "$tools" "python=$1" pip scikit-build-core pybind11 auditwheel patchelf
  rm -f build-python/*.whl
  "$tools/bin/python" -m pip wheel --no-build-isolation --no-deps -C build-dir="build-python/$1" -w build-python .
  PATH=$tools/bin:$PATH auditwheel repair --strip -w build/wheels build-python/*.whl
}

case ${1:-} in
  python)
    build_web
    build_wheel "${2:-$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')}"
    ;;
  web) build_web ;;
  windows)
    build_web
    install_packages "${windows_packages[@]}"
    build_package windows build-windows
    ;;
  deb)
    build_web
    install_packages dpkg-dev file
    build_package release build
    ;;
  *)
    echo "Usage: ./package.sh web|windows|deb|python" >&2
    exit 2
    ;;
esac
