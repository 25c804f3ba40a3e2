# What is installed, and the packages that CPack makes of it. The tools install themselves, in tools/CMakeLists.txt.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set_target_properties(datscope_dat PROPERTIES EXPORT_NAME dat)
set_target_properties(datscope_physics PROPERTIES EXPORT_NAME physics)
install(TARGETS datscope_dat datscope_physics EXPORT datscope-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY libdat/include/ libphysics/include/ TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/datscope)
write_basic_package_version_file(datscope-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT datscope-targets NAMESPACE datscope:: DESTINATION ${package_folder})
install(FILES cmake/datscope-config.cmake ${PROJECT_BINARY_DIR}/datscope-config-version.cmake
        DESTINATION ${package_folder})

if(DATSCOPE_BUILD_TOOLS)
    # Not GNUInstallDirs' folder: --demo looks in ../share/datscope from the tools.
    install(DIRECTORY examples/hamlet schemas DESTINATION share/datscope)
    install(DIRECTORY docs TYPE DOC)
    install(FILES README.md TYPE DOC OPTIONAL)
endif()
if(DATSCOPE_BUNDLED_LICENSES)
    install(DIRECTORY ${DATSCOPE_BUNDLED_LICENSES} TYPE DOC)
endif()

if(PROJECT_IS_TOP_LEVEL)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    else()
        set(CPACK_GENERATOR TGZ DEB)
    endif()
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_CONTACT "The datscope project")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Command-line tools, C++ libraries, JSON Schemas and a sample world.")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # Only a program that uses the libraries needs these.
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libexpected-dev, libfmt-dev, libglm-dev, zlib1g-dev")
    include(CPack)
endif()
