# Gives `target` the page of tools/viewer, bundled, from which the tools write .html scenes.
# Nothing here runs npm or uses the network. The page is bundled if `npm ci --prefix tools/viewer` has been run.
option(DATSCOPE_REQUIRE_VIEWER "Fail if the tools would be built without .html output" OFF)

function(datscope_embed_viewer target)
    set(viewer ${PROJECT_SOURCE_DIR}/tools/viewer)
    find_program(NODE_EXECUTABLE NAMES node nodejs NO_CMAKE_FIND_ROOT_PATH)
    # As a glob, it makes the next build notice that the packages have come or gone. npm writes this file last.
    file(GLOB installed CONFIGURE_DEPENDS ${viewer}/node_modules/.package-lock.json)
    if(NOT NODE_EXECUTABLE OR NOT installed)
        set(level STATUS)
        if(DATSCOPE_REQUIRE_VIEWER)
            set(level FATAL_ERROR)
        endif()
        message(${level} "No .html scenes: they need Node.js 18 or later and `npm ci --prefix tools/viewer`")
        target_sources(${target} PRIVATE ${viewer}/no_viewer.cpp)
        return()
    endif()

    file(GLOB sources CONFIGURE_DEPENDS ${viewer}/src/*)
    set(bundled ${CMAKE_CURRENT_BINARY_DIR}/viewer_template.cpp)
    add_custom_command(OUTPUT ${bundled}
        COMMAND ${NODE_EXECUTABLE} ${viewer}/bundle.js ${bundled}
        DEPENDS ${sources} ${viewer}/bundle.js ${viewer}/tsconfig.json ${installed}
        COMMENT "Bundling the viewer"
        VERBATIM)
    target_sources(${target} PRIVATE ${bundled})
endfunction()
