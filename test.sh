#!/usr/bin/env bash
usage="usage: ./test.sh [CMAKE_OPTION...]
Installs the Debian or Ubuntu packages that are missing, builds everything into build/ and runs the tests.
DATSCOPE_TEST_WORLDS may name a folder of further worlds to test on; see docs/building.md."

if [[ ${1-} == -h || ${1-} == --help ]]; then
    echo "$usage"
    exit 0
fi
if [[ -n ${DATSCOPE_TEST_WORLDS-} ]]; then
    DATSCOPE_TEST_WORLDS=$(realpath -e -- "$DATSCOPE_TEST_WORLDS") || exit 2
fi

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/scripts/common.sh"

install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
build -DDATSCOPE_BUILD_TESTS=ON "$@"
command -v chromium >/dev/null || echo "Chromium is not installed, so the test of the .html viewer is skipped."
ctest --test-dir build --parallel "$JOBS" --output-on-failure --no-tests=error
