file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_core STATIC ${sources})
target_link_libraries(carom_core
  PUBLIC carom_options glm::glm fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json tinyobjloader::tinyobjloader TBB::tbb Threads::Threads
          carom_stb carom_cgif carom_tinygltf)
target_compile_definitions(carom_core PUBLIC GLM_FORCE_CTOR_INIT)
carom_unite_by_folder(carom_core)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.json)
list(FILTER scenes EXCLUDE REGEX "\\.schema\\.json$")
carom_embed(carom_core scene_files ${scenes})
