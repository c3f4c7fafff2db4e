file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_render STATIC ${sources})
target_link_libraries(carom_render PUBLIC carom_core PRIVATE carom_glad carom_fonts Freetype::Freetype)
carom_unite_by_folder(carom_render)
carom_optimise(carom_render 1)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
carom_embed(carom_render shader_files ${shaders})
