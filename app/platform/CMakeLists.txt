# What core/io/files.hpp, core/io/platform.hpp and core/base/parallel.hpp ask of a system. A program
# links carom_platform, which brings the core with it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp posix/*.cpp)
add_library(carom_system OBJECT ${sources})
target_link_libraries(carom_system PRIVATE carom_options glm::glm fmt::fmt TBB::tbb)
carom_unite_by_folder(carom_system)
carom_optimise(carom_system 1)

add_library(carom_platform INTERFACE)
target_link_libraries(carom_platform INTERFACE $<TARGET_OBJECTS:carom_system> carom_core TBB::tbb)
add_dependencies(carom_platform carom_system)
