# How the tests are run under each CMake preset. Sourced, not run.

# test_preset PRESET FOLDER "TARGETS" [CTEST ARGUMENTS...]
test_preset() {
  local targets
  read -ra targets <<<"$3"
  cmake --preset "$1"
  cmake --build "$2" --target "${targets[@]}"
  ctest --test-dir "$2" --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "${@:4}"
}

test_with_conda() {
  local environment=$PWD/build-conda/environment
  micromamba env create -q -y -p "$environment" -f environment.yml
  PKG_CONFIG_LIBDIR=$environment/lib/pkgconfig micromamba run -p "$environment" \
    bash -ec 'source tests/presets.sh; test_preset conda build-conda all'
}
