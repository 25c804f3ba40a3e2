# Sets DATSCOPE_PYTHON to a Python that can run the tests: 3.11 or later, with jsonschema.
if(NOT DATSCOPE_PYTHON)
    find_package(Python3 QUIET COMPONENTS Interpreter)
    foreach(candidate /usr/bin/python3 ${Python3_EXECUTABLE})
        execute_process(COMMAND ${candidate} -c "import sys, jsonschema; sys.exit(sys.version_info < (3, 11))"
                        RESULT_VARIABLE unfit OUTPUT_QUIET ERROR_QUIET)
        if(NOT unfit)
            set(DATSCOPE_PYTHON ${candidate} CACHE FILEPATH "The Python that runs the tests" FORCE)
            return()
        endif()
    endforeach()
    message(WARNING "No Python 3.11 with jsonschema was found, so the tests of whole commands will fail. "
                    "Install python3-jsonschema, or set DATSCOPE_PYTHON.")
    set(DATSCOPE_PYTHON python3)
endif()
