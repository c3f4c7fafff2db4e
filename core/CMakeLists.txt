# carom_part(target level folder...) compiles the sources under some folders at one level, but for
# those that an earlier part has.
function(carom_part target level)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(REMOVE_ITEM sources ${parted_sources})
  set(parted_sources ${parted_sources} ${sources} PARENT_SCOPE)
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PUBLIC carom_options glm::glm fmt::fmt)
  carom_unite_by_folder(${target})
  carom_optimise(${target} ${level})
endfunction()

# The engine touches no file, picture or process, and uses no library that a browser lacks. Of its
# platform it needs only parallel_for.
carom_part(carom_analysis 2 sim/analysis sim/rules)
carom_part(carom_solvers 3 base geometry sim)
target_link_libraries(carom_solvers PRIVATE FastFloat::fast_float carom_unicode)
carom_part(carom_data 1 reflect scene)
target_link_libraries(carom_data PRIVATE nlohmann_json::nlohmann_json muparser::muparser)
add_library(carom_engine STATIC $<TARGET_OBJECTS:carom_solvers> $<TARGET_OBJECTS:carom_analysis>
  $<TARGET_OBJECTS:carom_data>)
target_link_libraries(carom_engine PUBLIC carom_options glm::glm fmt::fmt PRIVATE muparser::muparser carom_unicode)

# The page grades no class and writes few files, so there these are kept small.
set(files_level 2)
if(EMSCRIPTEN)
  set(files_level 1)
endif()
carom_part(carom_files ${files_level} io check)
carom_part(carom_views 1 view lesson export)
foreach(part carom_files carom_views)
  target_link_libraries(${part} PRIVATE
    nlohmann_json::nlohmann_json carom_obj carom_glu carom_base64 PNG::PNG carom_jpeg GIF::GIF carom_zip ZLIB::ZLIB)
endforeach()
carom_part(carom_commands 1 workbench labs)
# Each lab is too small to be worth a unit of its own.
file(GLOB_RECURSE labs labs/*.cpp)
set_source_files_properties(${labs} PROPERTIES UNITY_GROUP labs)
add_library(carom_core STATIC)
target_link_libraries(carom_core PUBLIC carom_engine PRIVATE carom_files carom_views carom_commands Threads::Threads)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*/*.json)
list(SORT scenes COMPARE FILE_BASENAME)
carom_embed(carom_core scene_files ${scenes})

find_program(MSGFMT msgfmt REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/po/*.po)
foreach(catalogue IN LISTS catalogues)
  get_filename_component(language ${catalogue} NAME_WE)
  set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${language}.mo)
  add_custom_command(OUTPUT ${compiled} COMMAND ${MSGFMT} --check-format --no-hash -o ${compiled} ${catalogue} DEPENDS ${catalogue})
  list(APPEND compiled_catalogues ${compiled})
endforeach()
carom_embed(carom_core catalogue_files ${compiled_catalogues})

set(kit ${PROJECT_SOURCE_DIR}/kit)
file(GLOB assignments CONFIGURE_DEPENDS ${kit}/in_parts/*.json)
carom_embed(carom_core assignment_files ${assignments})
file(GLOB kit_files CONFIGURE_DEPENDS ${kit}/carom_kit.* ${kit}/rules.md ${kit}/starters/*.* ${kit}/autograder/*)
carom_embed(carom_core kit_files ${kit_files})
