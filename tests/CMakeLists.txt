include(GoogleTest)
set(CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST)
set(CAROM_TEST_TIMEOUT 600 CACHE STRING "Seconds after which a C++ test is taken to hang")

# Mesa would otherwise hand out a newer OpenGL, and hide any use of it.
set(test_environment MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(carom_test_support STATIC ${support})
target_link_libraries(carom_test_support PUBLIC carom_platform GTest::gtest_main PRIVATE rapidcheck)
target_compile_definitions(carom_test_support PUBLIC CAROM_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(carom_test_support PUBLIC $<$<CONFIG:Release>:-O1> $<$<CONFIG:None>:-O0>)  # builds faster

function(carom_test_program folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE carom_test_support ${ARGN})
  carom_unite_by_folder(${folder}_tests)
  set_target_properties(${folder}_tests PROPERTIES
    CROSSCOMPILING_EMULATOR "${CMAKE_COMMAND};-E;env;${test_environment}")
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. PROPERTIES TIMEOUT ${CAROM_TEST_TIMEOUT})
endfunction()

carom_test_program(core)

add_executable(engine_tests engine/alone_test.cpp)
target_link_libraries(engine_tests PRIVATE carom_engine GTest::gtest_main)
carom_optimise(engine_tests 0)
gtest_discover_tests(engine_tests TEST_PREFIX engine.)

if(CMAKE_CROSSCOMPILING)
  return()  # tests/windows/run.sh runs those two
endif()

if(has_egl)
  carom_test_program(render carom_app)
endif()
# Every widget passes through ImGui::ItemAdd, which tells the harness where it is. The linker can
# step in only where Dear ImGui is a static library.
if(TARGET PkgConfig::imgui)
  carom_test_program(gui carom_ui imgui::imgui)
  target_link_options(gui_tests PRIVATE LINKER:--wrap=_ZN5ImGui7ItemAddERK6ImRectjPS1_i)
endif()

foreach(real float double)
  add_executable(events_${real} cli/students/events.c)
  add_executable(steps_${real} cli/students/steps.cpp)
  add_executable(general_${real} cli/students/general.c)
  foreach(student events_${real} general_${real})
    target_compile_options(${student} PRIVATE -std=c99)
    target_link_libraries(${student} PRIVATE m)
  endforeach()
  target_link_libraries(steps_${real} PRIVATE glm::glm)
  # A confined program cannot read a conda environment's libraries.
  target_link_options(steps_${real} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--as-needed;-static-libstdc++;-static-libgcc>")
  target_compile_features(steps_${real} PRIVATE cxx_std_20)
  foreach(student events_${real} steps_${real} general_${real})
    target_include_directories(${student} PRIVATE ${PROJECT_SOURCE_DIR}/kit)
    target_compile_definitions(${student} PRIVATE CAROM_REAL=${real})
    target_compile_options(${student} PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${CAROM_WERROR}>:-Werror>)
  endforeach()
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME cli.${name} COMMAND ${SYSTEM_PYTHON} -B ${script})
  set_tests_properties(cli.${name} PROPERTIES TIMEOUT 300
    ENVIRONMENT "CAROM=$<TARGET_FILE:carom>;ENGINE=$<TARGET_FILE:carom_engine>;HAS_EGL=${has_egl};${test_environment}")
endforeach()

if(TARGET carom_python)
  foreach(name IN ITEMS simulation control misuse examples)
    add_test(NAME python.${name} COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/python/${name}_test.py)
    set_tests_properties(python.${name} PROPERTIES TIMEOUT 300
      ENVIRONMENT "CAROM=$<TARGET_FILE:carom>;PYTHONPATH=${PROJECT_BINARY_DIR}/python;HAS_EGL=${has_egl};${test_environment}")
  endforeach()
endif()
