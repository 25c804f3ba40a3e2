# Each *_test.mjs checks the scenes that the built tools write. One that lacks what it needs says so and is skipped,
# except where the variable CI is set.
file(GLOB scripts CONFIGURE_DEPENDS *_test.mjs)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM stem)
    if(NODE_EXECUTABLE)
        add_test(NAME viewer_${stem} COMMAND ${NODE_EXECUTABLE} ${script})
    else()
        add_test(NAME viewer_${stem} COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/no_node.cmake)
    endif()
    set_tests_properties(viewer_${stem} PROPERTIES
        LABELS viewer
        ENVIRONMENT DATSCOPE_BIN=${PROJECT_BINARY_DIR}/bin
        SKIP_REGULAR_EXPRESSION "Skipped for lack of")
endforeach()
