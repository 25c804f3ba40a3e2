#!/usr/bin/env bash
# Installs MinGW-w64 and puts the libraries that the "windows" preset needs into build-windows/libraries.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

PREFIX=$PWD/build-windows/libraries
HEADER_PACKAGES=(libcli11-dev libexpected-dev libglm-dev libtinygltf-dev libutfcpp-dev nlohmann-json3-dev)

# The cross compiler must not see /usr/include, so it gets a copy of each library that is only headers.
copy_headers() {
    dpkg-query -L "${HEADER_PACKAGES[@]}" | sed -nE 's#^/(usr/(include|.*/cmake)/)#\1#p' |
        tar -c -C / --no-recursion -T - | tar -x -C "$PREFIX"
}

# Debian builds neither fmt nor zstd for MinGW, but has their sources. This leaves the system's apt settings alone.
fetch_sources() (
    cd "$1"
    mkdir -p lists/partial
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    update_package_lists
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' "Release: $release" \
        'Created-By: Packages' | sort -u >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$PWD/lists"
         -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source fmtlib libzstd >/dev/null
)

cross_build() {
    cmake -S "$1" -B "$1/cross" --toolchain "$PWD/cmake/mingw-w64.cmake" --log-level=WARNING -Wno-deprecated \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX/usr" -DCMAKE_INSTALL_MESSAGE=NEVER "${@:2}"
    cmake --build "$1/cross" --parallel "$JOBS" --target install
}

# The zip's programs contain these libraries, so it carries their notices.
copy_licenses() {
    local package
    for package in "${HEADER_PACKAGES[@]}" libfmt-dev libzstd-dev libz-mingw-w64-dev mingw-w64-common; do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$PREFIX/licenses/${package%-dev}.txt"
    done
}

install_packages "${BUILD_PACKAGES[@]}" g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev
install_viewer_packages
[[ -e $PREFIX/complete ]] && exit 0

sources=$(mktemp -d)
trap 'rm -rf "$sources"' EXIT
mkdir -p "$PREFIX"
copy_headers
fetch_sources "$sources"
cross_build "$sources"/fmtlib-*/ -DFMT_DOC=OFF -DFMT_TEST=OFF
cross_build "$sources"/libzstd-*/build/cmake -DCMAKE_C_FLAGS_RELEASE=-O2 -DZSTD_BUILD_PROGRAMS=OFF \
    -DZSTD_BUILD_SHARED=OFF -DZSTD_LEGACY_SUPPORT=OFF
copy_licenses
touch "$PREFIX/complete"
