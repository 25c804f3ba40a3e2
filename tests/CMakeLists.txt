find_package(Catch2 CONFIG REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(datscope_test_support STATIC ${sources})
datscope_compile_options(datscope_test_support)
target_link_libraries(datscope_test_support PUBLIC datscope_tools Catch2::Catch2)
# Tests spend their time in the libraries; optimising Catch2's macros would only slow the build.
target_compile_options(datscope_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set_source_files_properties(support/paths.cpp PROPERTIES
    COMPILE_DEFINITIONS DATSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each folder with *_test.cpp files is one program: libphysics/world gives test_libphysics_world.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" "_" name "test_${folder}")
    if(NOT TARGET ${name})
        add_executable(${name})
        datscope_compile_options(${name})
        target_link_libraries(${name} PRIVATE datscope_test_support)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS unit)
    endif()
    target_sources(${name} PRIVATE ${source})
endforeach()

# Each commands/test_*.py runs the built tools as a user would.
file(GLOB scripts CONFIGURE_DEPENDS commands/test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(${name} PROPERTIES LABELS commands ENVIRONMENT DATSCOPE_BIN=${PROJECT_BINARY_DIR}/bin)
endforeach()
