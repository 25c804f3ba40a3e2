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
set_target_properties(datscope_test_support PROPERTIES UNITY_BUILD ${DATSCOPE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
if(DATSCOPE_UNITY)
    target_precompile_headers(datscope_test_support PRIVATE support/catch.hpp support/world_builder.hpp <random>)
    datscope_compile_alone(support/main.cpp support/paths.cpp)
endif()

# The *_test.cpp files below libphysics are the program test_libphysics, and so on. Each file is one test of CTest.
# Several are compiled as one, and each keeps its names in the namespace TEST_FILE, which is then unique to it.
foreach(folder libdat libphysics tools)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    add_executable(test_${folder} ${sources})
    datscope_compile_options(test_${folder})
    target_link_libraries(test_${folder} PRIVATE datscope_test_support)
    if(DATSCOPE_UNITY)
        target_precompile_headers(test_${folder} REUSE_FROM datscope_test_support)
        set_target_properties(test_${folder} PROPERTIES
            UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12 UNITY_BUILD_UNIQUE_ID TEST_FILE)
    endif()
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND test_${folder} --filenames-as-tags "[#${name}]")
        set_tests_properties(${name} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "No test(s ran| cases matched)")
    endforeach()
endforeach()

target_sources(test_libphysics PRIVATE libphysics/allocations.cpp)
datscope_compile_alone(libphysics/allocations.cpp)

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

add_test(NAME conform_layout COMMAND ${DATSCOPE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/conformance/edits.py
                                     ${PROJECT_BINARY_DIR}/bin)
set_tests_properties(conform_layout PROPERTIES LABELS conformance)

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
