# Bullet and Jolt are measured if they are found, and are used nowhere else.
find_package(benchmark REQUIRED)
pkg_check_modules(bullet IMPORTED_TARGET bullet)
find_package(Jolt QUIET)

add_library(carom_workloads STATIC workloads.cpp ../support/textbook.cpp)
target_link_libraries(carom_workloads PUBLIC carom_platform)

add_executable(kernels kernels.cpp)
target_link_libraries(kernels PRIVATE carom_workloads benchmark::benchmark_main)

add_executable(side_by_side side_by_side.cpp solvers.cpp mechanics.cpp soft.cpp drawing.cpp)
target_link_libraries(side_by_side PRIVATE carom_workloads carom_app carom_glad)

if(bullet_FOUND)
  add_library(bullet_peer STATIC bullet/peer.cpp)
  target_link_libraries(bullet_peer PRIVATE carom_core PkgConfig::bullet)
  target_compile_definitions(bullet_peer INTERFACE CAROM_HAS_BULLET)
  target_link_libraries(side_by_side PRIVATE bullet_peer)
endif()
if(Jolt_FOUND)
  add_library(jolt_peer STATIC jolt/peer.cpp)
  target_link_libraries(jolt_peer PRIVATE carom_core)
  # The package is built in Jolt's Distribution configuration, whatever this build's is.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(REGEX REPLACE "\\$<\\$<CONFIG[^>]*>[^>]*>;?" "" definitions "${definitions}")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
  target_link_libraries(jolt_peer PRIVATE Jolt::Jolt)
  target_compile_definitions(jolt_peer INTERFACE CAROM_HAS_JOLT)
  target_link_libraries(side_by_side PRIVATE jolt_peer)
endif()
