# With CAROM_UNITY, compiles each folder of a target as one unit, which takes a third of the time
# from clean. File-local names differ within a folder, as the linter needs too.
function(carom_unite_by_folder target)
  if(NOT CAROM_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(folder ${folder} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
