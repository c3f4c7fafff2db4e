file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_render STATIC ${sources})
target_link_libraries(carom_render PUBLIC carom_core PRIVATE glad)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
carom_embed(carom_render shader_files ${shaders})
