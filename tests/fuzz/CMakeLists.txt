# Each NAME_targets.cpp gives replay_NAME, a test, and in a build for libFuzzer also fuzz_NAME. See README.md.
foreach(name dat text)
    add_executable(replay_${name} replay.cpp ${name}_targets.cpp)
    datscope_compile_options(replay_${name})
    target_link_libraries(replay_${name} PRIVATE datscope_test_support)
    add_test(NAME replay_${name} COMMAND replay_${name})
    set_tests_properties(replay_${name} PROPERTIES LABELS unit)

    if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
        # Not datscope_test_support, which would turn optimisation off.
        add_executable(fuzz_${name} libfuzzer.cpp ${name}_targets.cpp ../support/paths.cpp)
        datscope_compile_options(fuzz_${name})
        target_compile_definitions(fuzz_${name} PRIVATE DATSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endif()
endforeach()

if(TARGET fuzz_dat)
    target_sources(fuzz_dat PRIVATE ../support/meshes.cpp ../support/record_bytes.cpp ../support/world_builder.cpp)
    target_link_libraries(fuzz_dat PRIVATE datscope::physics)
    target_link_libraries(fuzz_text PRIVATE datscope_tools)
endif()
