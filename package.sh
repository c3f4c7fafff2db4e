#!/usr/bin/env bash
# Installs what is missing, and builds something to hand out:
#   web       build/web, a folder for any static host. `carom share` needs it too.
#   linux     build/carom-VERSION-linux-x86_64.tar.gz, and build/linux, which `carom assign` puts in an autograder
#   deb       build/carom_VERSION_amd64.deb, of the same program
#   windows   build-windows/carom-VERSION-windows.zip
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

install_linux_tools() {
  install_packages "${linux_packages[@]}"
  conda_environment "$PWD/build-tools/linux" gxx_impl_linux-64=12 sysroot_linux-64=2.17
}

build_linux() {
  install_linux_tools
  [[ -f build-linux/build.ninja ]] || cmake --preset linux
  cmake --build build-linux
  install -D -s build-linux/carom build/linux/carom
  install -m 644 build-linux/licences.txt build/linux
}

pack_linux() {
  (cd build-linux && cpack -G "$1" -B packages)
  mv build-linux/packages/carom*.* build
}

# Everything is compiled in, so auditwheel only says which Linuxes it runs on.
build_wheel() {
  local tools=$PWD/build-tools/wheel-$1
  install_linux_tools
  conda_environment "$tools" "python=$1" pip scikit-build-core pybind11 auditwheel patchelf
  rm -f build-python/*.whl
  "$tools/bin/python" -m pip wheel --no-build-isolation --no-deps -w build-python -C build-dir="build-python/linux-$1" \
    -C cmake.args="--toolchain=$PWD/third_party/linux.cmake" .
  PATH=$tools/bin:$PATH auditwheel repair --strip -w build/wheels build-python/*.whl
}

[[ ${1:-} =~ ^(web|linux|deb|windows|python)$ ]] || {
  echo "Usage: ./package.sh web|linux|deb|windows|python" >&2
  exit 2
}
build_web
case $1 in
  linux) build_linux; pack_linux TGZ ;;
  deb) build_linux; pack_linux DEB ;;
  python) build_wheel "${2:-$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')}" ;;
  windows)
    build_linux
    install_packages "${windows_packages[@]}"
    [[ -f build-windows/build.ninja ]] || cmake --preset windows
    cmake --build build-windows --target package
    ;;
esac
