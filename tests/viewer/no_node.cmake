# Stands in for a test of this folder on a machine without Node.js.
if("$ENV{CI}" STREQUAL "")
    message("Skipped for lack of Node.js 18 or later")
else()
    message(FATAL_ERROR "CI is set, and this test needs Node.js 18 or later")
endif()
