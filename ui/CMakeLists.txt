file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_ui STATIC ${sources})
target_link_libraries(carom_ui PUBLIC carom_core PRIVATE imgui::imgui ${CMAKE_DL_LIBS})
target_compile_definitions(carom_ui PUBLIC CAROM_VERSION="${PROJECT_VERSION}")
carom_unite_by_folder(carom_ui)
carom_embed(carom_ui font_files ${fonts})
target_compile_options(carom_ui PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:None>:-O0>)  # builds faster; no hot loop is here
