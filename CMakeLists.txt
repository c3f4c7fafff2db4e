cmake_minimum_required(VERSION 3.22)
project(carom VERSION 0.3.0 LANGUAGES C CXX)

option(CAROM_TESTS "Build the tests" OFF)
option(CAROM_BENCHMARKS "Build the benchmarks" OFF)
option(CAROM_FUZZ "Build the fuzzers, with clang" OFF)
option(CAROM_UNITY "Compile each folder as one unit" ON)
option(CAROM_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT WIN32 AND NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# What every module shares. Fused multiply-adds are off so that results do not depend on the CPU.
add_library(carom_options INTERFACE)
target_include_directories(carom_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(carom_options INTERFACE GLM_FORCE_CTOR_INIT)
target_compile_options(carom_options INTERFACE
  -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
  -Wno-sign-conversion -Wno-psabi -Wno-missing-field-initializers $<$<BOOL:${CAROM_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These misfire inside the standard library: std::string (GCC bug 105329) and std::variant.
  target_compile_options(carom_options INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
endif()

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions -msimd128)
endif()

include(GNUInstallDirs)
include(third_party/embed.cmake)
include(third_party/build_time.cmake)
include(third_party/dependencies.cmake)
add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)

if(CAROM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CAROM_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
if(CAROM_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
