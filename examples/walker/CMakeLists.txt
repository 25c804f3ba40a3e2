# A project of its own that uses datscope's libraries: installed ones, or those fetched from DATSCOPE_GIT_URL.
cmake_minimum_required(VERSION 3.21)
project(walker LANGUAGES CXX)

set(DATSCOPE_GIT_URL "" CACHE STRING "Fetch datscope from this repository instead of finding an installed one")
set(DATSCOPE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(DATSCOPE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(datscope GIT_REPOSITORY ${DATSCOPE_GIT_URL} GIT_TAG ${DATSCOPE_GIT_TAG})
    FetchContent_MakeAvailable(datscope)
else()
    find_package(datscope 1.0 REQUIRED)
endif()

add_executable(walker walker.cpp)
target_link_libraries(walker PRIVATE datscope::physics)
