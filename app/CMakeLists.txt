add_subdirectory(platform)
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp grading/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(carom_app STATIC ${sources})
target_link_libraries(carom_app PUBLIC carom_ui carom_render PRIVATE CLI11::CLI11 glfw carom_egl)
target_compile_definitions(carom_app PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
carom_unite_by_folder(carom_app)
carom_optimise(carom_app 0)


add_executable(carom main.cpp)
target_link_libraries(carom PRIVATE carom_app carom_platform)
set_target_properties(carom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
carom_optimise(carom 0)

if(NOT WIN32)
  add_subdirectory(library)
endif()
add_subdirectory(packaging)
