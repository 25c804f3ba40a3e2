# shellcheck shell=bash disable=SC2034
# What demo.sh, test.sh and the other scripts share. Sourcing it moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

BUILD_PACKAGES=(g++ cmake ninja-build libcli11-dev libexpected-dev libfmt-dev libglm-dev libtinygltf-dev libutfcpp-dev
                libzstd-dev nlohmann-json3-dev zlib1g-dev)
TEST_PACKAGES=(catch2 python3 python3-jsonschema zstd)
JOBS=$(nproc)

# CMake reads these only when it makes a new build folder, so one that was made by hand keeps its settings.
export CMAKE_GENERATOR=Ninja
if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD
fi

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

update_package_lists() {
    as_root apt-get update -qq || echo "Some package lists could not be updated; trying with those at hand." >&2
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. Going on as if it had its own versions of: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "Installing ${missing[*]}"
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# The JavaScript that the tools put into .html scenes.
install_viewer_packages() {
    [[ tools/viewer/node_modules/.package-lock.json -nt tools/viewer/package-lock.json ]] && return
    command -v npm >/dev/null || install_packages npm || return
    echo "Installing the viewer's npm packages into tools/viewer/node_modules"
    npm ci --prefix tools/viewer --no-audit --no-fund
}

# Builds into build/. The arguments go to CMake.
build() {
    install_viewer_packages || echo "Going on without the viewer: the tools will write .glb scenes, but not .html." >&2
    cmake -S . -B build --log-level=WARNING "$@"
    cmake --build build --parallel "$JOBS"
}
