# What every target of this project is compiled with.
function(datscope_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    # Headers that are not installed are included by their path from the root.
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise $<$<BOOL:${DATSCOPE_WERROR}>:/WX>)
    else()
        # A fused multiply-add would change the last bits of planes, and with them the fixtures.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wno-missing-field-initializers
            $<$<BOOL:${DATSCOPE_WERROR}>:-Werror>)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX)
        # A BSP tree may be 10,000 levels deep. Every thread gets the program's stack size, by default 1 or 2 MiB.
        target_link_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:16777216,LINKER:--stack=16777216>)
    endif()
endfunction()

# Gives a target the .cpp files of some folders. Headers take most of a file's compile time, so with DATSCOPE_UNITY each
# folder, with those below it, is compiled as one file. A name at namespace scope must therefore be unique in its folder.
function(datscope_add_folders target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${DATSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# For a file that brings in a large library or the operating system's macros.
function(datscope_compile_alone)
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# The first target precompiles the headers that nearly every file needs, and the rest share that. They must be all
# libraries or all programs, since the two can differ in -fPIC and -fPIE. Further headers may follow ALSO.
function(datscope_share_headers first)
    if(NOT DATSCOPE_UNITY)
        return()
    endif()
    cmake_parse_arguments(arg "" "" ALSO ${ARGN})
    target_precompile_headers(${first} PRIVATE <datscope/physics/world.hpp> <fmt/core.h> <algorithm> <cmath> <set> ${arg_ALSO})
    foreach(target IN LISTS arg_UNPARSED_ARGUMENTS)
        target_precompile_headers(${target} REUSE_FROM ${first})
    endforeach()
endfunction()
