find_package(Catch2 CONFIG REQUIRED)

# The first Python on the path is often not the one that the system's packages are installed for.
include(${PROJECT_SOURCE_DIR}/cmake/TestPython.cmake)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(datscope_test_support STATIC ${sources})
datscope_compile_options(datscope_test_support)
target_link_libraries(datscope_test_support PUBLIC datscope_tools Catch2::Catch2)
# Tests spend their time in the libraries; optimising Catch2's macros would only slow the build.
target_compile_options(datscope_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set_source_files_properties(support/paths.cpp PROPERTIES
    COMPILE_DEFINITIONS DATSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each folder with *_test.cpp files is one program: libphysics/world gives test_libphysics_world.
add_custom_target(unit_tests)
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" "_" name "test_${folder}")
    if(NOT TARGET ${name})
        add_executable(${name})
        datscope_compile_options(${name})
        target_link_libraries(${name} PRIVATE datscope_test_support)
        add_dependencies(unit_tests ${name})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS unit)
    endif()
    target_sources(${name} PRIVATE ${source})
endforeach()

# Each commands/test_*.py runs the built tools as a user would.
file(GLOB scripts CONFIGURE_DEPENDS commands/test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${name} COMMAND ${DATSCOPE_PYTHON} -B ${script})
    set_tests_properties(${name} PROPERTIES LABELS commands ENVIRONMENT DATSCOPE_BIN=${PROJECT_BINARY_DIR}/bin)
endforeach()

add_subdirectory(viewer)

foreach(suite entries records landblocks shapes registration rules fixtures queries snapshots subsets damage)
    add_test(NAME conform_${suite} COMMAND ${DATSCOPE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/conformance/conform.py
                                           ${PROJECT_BINARY_DIR}/bin --suite ${suite})
    set_tests_properties(conform_${suite} PROPERTIES LABELS conformance)
endforeach()
# Its expected files hold the game's own geometry, so they can only come from DATSCOPE_TEST_WORLDS.
set_tests_properties(conform_fixtures PROPERTIES SKIP_REGULAR_EXPRESSION "^0 passed, 0 failed")

# Each bench/NAME.cpp is the program bench_NAME, which bench/bench.py runs.
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM name)
    add_executable(bench_${name} ${source})
    datscope_compile_options(bench_${name})
    target_link_libraries(bench_${name} PRIVATE datscope_tools)
endforeach()

# The example is built here too, so that it gets our warnings and a test.
add_executable(walker ${PROJECT_SOURCE_DIR}/examples/walker/walker.cpp)
datscope_compile_options(walker)
target_link_libraries(walker PRIVATE datscope::physics)
add_test(NAME example_walker COMMAND walker ${PROJECT_SOURCE_DIR}/examples/hamlet)
set_tests_properties(example_walker PROPERTIES PASS_REGULAR_EXPRESSION "blocks by cylsphere.*y = 154.70\n.*, blocked")

add_subdirectory(fuzz)
