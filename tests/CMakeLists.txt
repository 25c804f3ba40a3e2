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
# Tests share names too freely to be compiled as one file, so they share their largest headers instead.
if(DATSCOPE_UNITY)
    target_precompile_headers(datscope_test_support PRIVATE support/catch.hpp support/world_builder.hpp <random>)
    set_source_files_properties(support/main.cpp support/paths.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()

# The *_test.cpp files in and below libphysics/world are the program test_libphysics_world, and so on.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    string(REGEX REPLACE "^([^/]+)/([^/]+)/.*" "test_\\1_\\2" name ${source})
    if(NOT TARGET ${name})
        add_executable(${name})
        datscope_compile_options(${name})
        target_link_libraries(${name} PRIVATE datscope_test_support)
        if(DATSCOPE_UNITY)
            target_precompile_headers(${name} REUSE_FROM datscope_test_support)
        endif()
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
set_tests_properties(test_further_worlds PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

add_subdirectory(viewer)

foreach(suite entries records landblocks shapes registration rules fixtures queries runs engines spawns snapshots subsets
              damage)
    add_test(NAME conform_${suite} COMMAND ${DATSCOPE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/conformance/conform.py
                                           ${PROJECT_BINARY_DIR}/bin --suite ${suite})
    set_tests_properties(conform_${suite} PROPERTIES LABELS conformance)
endforeach()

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
add_test(NAME example_walker COMMAND walker ${PROJECT_SOURCE_DIR}/examples/hamlet
                                     "Your location is: 0x7F7F0007 [0.1 154.3 98] 1 0 0 0" 0,0.4,0 0,0.4,0 0,0.4,0)
set_tests_properties(example_walker PROPERTIES LABELS unit
    PASS_REGULAR_EXPRESSION "^@teleloc 0x7F7F0007 .0.100000 154.699997 98.00.* 155.099991 98.00.*\n  too high to step onto")

# Each release's program must compile unchanged, and still get its answers.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} released/*/program.cpp)
foreach(source IN LISTS programs)
    string(MAKE_C_IDENTIFIER ${source} name)
    add_executable(${name} ${source})
    datscope_compile_options(${name})
    target_compile_options(${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    target_link_libraries(${name} PRIVATE datscope::physics)
    add_test(NAME ${name} COMMAND ${name} ${PROJECT_SOURCE_DIR}/examples/hamlet)
    set_tests_properties(${name} PROPERTIES LABELS unit)
endforeach()

add_subdirectory(fuzz)
