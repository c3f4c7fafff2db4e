# What core/io/files.hpp, core/io/platform.hpp and core/base/parallel.hpp ask of a system. A program
# links carom_platform, which brings the core with it.
if(EMSCRIPTEN)
  set(own web/*.cpp posix/streams.cpp)
elseif(WIN32)
  set(own windows/*.cpp desktop.cpp)
  set(threads gomp)
  add_compile_options(-fopenmp)
else()
  set(own posix/*.cpp desktop.cpp)
  set(threads TBB::tbb)
endif()
file(GLOB sources CONFIGURE_DEPENDS clock.cpp files.cpp folders.cpp ${own})
add_library(carom_system OBJECT ${sources})
target_link_libraries(carom_system PRIVATE carom_options glm::glm fmt::fmt ${threads})
carom_unite_by_folder(carom_system)
carom_optimise(carom_system 1)

add_library(carom_platform INTERFACE)
target_link_libraries(carom_platform INTERFACE $<TARGET_OBJECTS:carom_system> carom_core ${threads})
add_dependencies(carom_platform carom_system)
if(WIN32)  # for windows/utf8_paths.cpp
  target_link_options(carom_platform INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()
