file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(carom_app STATIC ${sources})
target_link_libraries(carom_app PUBLIC carom_ui carom_render PRIVATE CLI11::CLI11 glfw carom_egl)
carom_unite_by_folder(carom_app)
target_compile_definitions(carom_app PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)

add_executable(carom main.cpp)
target_link_libraries(carom PRIVATE carom_app)
set_target_properties(carom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(carom_app PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:None>:-O0>)  # builds faster; no hot loop is here
carom_embed(carom_app kit_files ${PROJECT_SOURCE_DIR}/kit/carom_kit.h)
