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
        # A BSP tree may be 10,000 levels deep. Every thread gets the program's stack size, by default 1 or 2 MiB.
        target_link_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:16777216,LINKER:--stack=16777216>)
    endif()
endfunction()
