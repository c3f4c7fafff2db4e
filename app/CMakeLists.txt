add_subdirectory(platform)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(carom_app STATIC ${sources})
target_link_libraries(carom_app PUBLIC carom_ui carom_render PRIVATE CLI11::CLI11 glfw carom_egl)
target_compile_definitions(carom_app PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
carom_unite_by_folder(carom_app)
carom_optimise(carom_app 0)
carom_embed(carom_app kit_files ${PROJECT_SOURCE_DIR}/kit/carom_kit.h)

add_executable(carom main.cpp)
target_link_libraries(carom PRIVATE carom_app carom_platform)
set_target_properties(carom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
carom_optimise(carom 0)

add_subdirectory(library)
add_subdirectory(packaging)
