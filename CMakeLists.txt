cmake_minimum_required(VERSION 3.21)
project(datscope VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "What the Asheron's Call client collides with, from its DAT files")

option(DATSCOPE_BUILD_TOOLS "Build the command-line tools" ${PROJECT_IS_TOP_LEVEL})
option(DATSCOPE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DATSCOPE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/CompileOptions.cmake)

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)

add_subdirectory(libdat)
add_subdirectory(libphysics)
if(DATSCOPE_BUILD_TOOLS)
    add_subdirectory(tools)
    if(DATSCOPE_BUILD_TESTS)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
