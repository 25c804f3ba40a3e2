# Read by find_package(datscope). Gives datscope::dat and datscope::physics.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(ZLIB)
find_dependency(fmt CONFIG)
find_dependency(glm CONFIG)
find_dependency(tl-expected CONFIG)

include("${CMAKE_CURRENT_LIST_DIR}/datscope-targets.cmake")
