# The shared library behind include/carom/carom.hpp. It shows nothing else of the core.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_run OBJECT ${sources})
target_link_libraries(carom_run PUBLIC carom_render)
carom_unite_by_folder(carom_run)
carom_optimise(carom_run 2)

add_library(carom_library SHARED $<TARGET_OBJECTS:carom_run>)
add_library(carom::carom ALIAS carom_library)
target_link_libraries(carom_library PRIVATE carom_headless carom_platform)
target_compile_features(carom_library PUBLIC cxx_std_17)
target_include_directories(carom_library INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(carom_library PROPERTIES
  OUTPUT_NAME carom EXPORT_NAME carom VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
