# The Python package, for pip and for the tests. It is put together in the build's folder `python`.
# The tests use the system's Python, whose headers conda-forge's compiler cannot read.
if(NOT SKBUILD AND (NOT CAROM_TESTS OR conda))
  return()
endif()
if(NOT SKBUILD)
  set(Python_EXECUTABLE ${SYSTEM_PYTHON})
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/carom)
pybind11_add_module(carom_core_module MODULE NO_EXTRAS module.cpp $<TARGET_OBJECTS:carom_run>)
target_link_libraries(carom_core_module PRIVATE carom_headless carom_platform)
target_compile_definitions(carom_core_module PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
set_target_properties(carom_core_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH_USE_LINK_PATH ON)
carom_optimise(carom_core_module 1)

file(GLOB sources CONFIGURE_DEPENDS carom/*.*)
set(schema ${PROJECT_SOURCE_DIR}/scenes/scene.schema.json)
add_custom_command(OUTPUT ${package}/parts.py
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/write_parts.py ${schema} ${package}/parts.py
  DEPENDS ${sources} write_parts.py ${schema} carom_core_module)
add_custom_target(carom_python ALL DEPENDS ${package}/parts.py)

if(SKBUILD)
  install(TARGETS carom_core_module DESTINATION carom)
  install(FILES ${sources} ${package}/parts.py ${PROJECT_BINARY_DIR}/licences.txt DESTINATION carom)
  install(FILES ${PROJECT_SOURCE_DIR}/build/web/index.html DESTINATION carom OPTIONAL)
endif()
