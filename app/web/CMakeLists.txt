add_executable(carom_web bindings.cpp lesson_bindings.cpp page.cpp student_view.cpp ../loop.cpp)
target_link_libraries(carom_web PRIVATE carom_ui carom_render carom_platform embind)
carom_optimise(carom_web 1)
# A second pass of the optimiser, for size, leaves less than either alone.
# With no eval, the page can forbid it. The stack is as large as on the desktop.
target_link_options(carom_web PRIVATE -O2 -sBINARYEN_EXTRA_PASSES=-Os -Wno-version-check --no-entry -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=web
  -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
  -sINITIAL_MEMORY=64MB -sEXPORTED_RUNTIME_METHODS=FS,getExceptionMessage -sEXPORT_EXCEPTION_HANDLING_HELPERS
  -sINCOMING_MODULE_JS_API=wasmBinary,locateFile)

file(GLOB page CONFIGURE_DEPENDS page/*.* page/lesson/*)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/index.html
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/assemble.sh ${CMAKE_CURRENT_BINARY_DIR}/carom_web ${PROJECT_BINARY_DIR}
  DEPENDS carom_web assemble.sh ${page})
add_custom_target(carom_page ALL DEPENDS ${PROJECT_BINARY_DIR}/index.html)
