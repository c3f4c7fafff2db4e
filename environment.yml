# What Carom needs, from conda-forge, for a system that is not Debian or Ubuntu:
#   micromamba create -f environment.yml && micromamba run -n carom ./run.sh
name: carom
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - c-compiler
  - cmake
  - ninja
  - pkg-config
  - imgui >=1.92
  - libvulkan-headers
  - glfw
  - glad
  - glm
  - freetype
  - fmt
  - nlohmann_json
  - cli11
  - tbb-devel
  - tinyobjloader
  - muparser
  - libpng
  - libjpeg-turbo
  - giflib
  - zlib
  - minizip
  - gettext-tools
  - fast_float
  - libsodium
  - utfcpp
  - libutf8proc
  - font-inter
  - gtest
  - rapidcheck
  - sel(linux): libglu
  - sel(linux): libgl-devel
  - sel(linux): libegl-devel
  - sel(linux): libseccomp
