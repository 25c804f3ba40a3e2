# Toolchain file: Debian's MinGW-w64, with the libraries that scripts/windows-libraries.sh prepares.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

# The variant with POSIX threads, because the other one has no std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
set(libraries ${checkout}/build-windows/libraries)
set(CMAKE_FIND_ROOT_PATH ${libraries} /usr/x86_64-w64-mingw32)
# Debian keeps the CMake files of some header-only libraries in a folder named for the machine that builds.
file(GLOB native_folders RELATIVE ${libraries} ${libraries}/usr/lib/*-linux-*/cmake)
set(CMAKE_PREFIX_PATH /usr / /${native_folders})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
