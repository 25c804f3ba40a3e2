find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)

add_library(datscope_json STATIC)
datscope_add_folders(datscope_json json)
datscope_compile_options(datscope_json)
target_link_libraries(datscope_json PUBLIC datscope::physics fmt::fmt nlohmann_json::nlohmann_json
                                           $<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>)

add_library(datscope_tools STATIC)
datscope_add_folders(datscope_tools io movement ace places snapshot openac scene report engine cli)
datscope_compile_alone(io/child_posix.cpp io/child_windows.cpp io/files.cpp io/last_resorts.cpp io/process.cpp
                       scene/glb.cpp cli/command.cpp cli/version.cpp)
datscope_compile_options(datscope_tools)
target_link_libraries(datscope_tools PUBLIC datscope_json
    PRIVATE CLI11::CLI11 $<IF:$<TARGET_EXISTS:zstd::libzstd_static>,zstd::libzstd_static,zstd::libzstd_shared>)
target_include_directories(datscope_tools SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})

datscope_share_headers(datscope_physics datscope_json datscope_tools)
# CLI11 and tinygltf are slow to optimise, and gain little from it.
set_source_files_properties(scene/glb.cpp cli/command.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)

include(${PROJECT_SOURCE_DIR}/cmake/Version.cmake)
datscope_define_version(cli/version.cpp)

include(${PROJECT_SOURCE_DIR}/cmake/Viewer.cmake)
datscope_embed_viewer(datscope_tools)

set(DATSCOPE_COMMAND_FLAGS "" CACHE STRING "More compiler options for the tools' own folders, which only parse and print")

# Each folder with a main.cpp is a tool of that name.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH folder)
    cmake_path(GET folder FILENAME tool)
    add_executable(${tool})
    list(APPEND tools ${tool})
    datscope_add_folders(${tool} ${tool})
    datscope_compile_options(${tool})
    target_compile_options(${tool} PRIVATE ${DATSCOPE_COMMAND_FLAGS})
    target_link_libraries(${tool} PRIVATE datscope_tools)
    set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
    if(DATSCOPE_INSTALL)
        install(TARGETS ${tool} RUNTIME DESTINATION bin)
    endif()
endforeach()
# CMake would mark them as the system's, which turns the warnings off in them.
set(CMAKE_PCH_PROLOGUE "")
datscope_share_headers(${tools} ALSO cli/command.hpp cli/context.hpp)

# --demo looks for the sample world beside the tools, in the build tree as in an installation.
foreach(name client_portal.dat client_cell_1.dat queries.jsonl.zst runs.jsonl.zst)
    configure_file(${PROJECT_SOURCE_DIR}/examples/hamlet/${name}
                   ${PROJECT_BINARY_DIR}/share/datscope/hamlet/${name} COPYONLY)
endforeach()
