#!/usr/bin/env bash
usage="usage: ./demo.sh [DAT_FOLDER]
Installs the Debian or Ubuntu packages that are missing and builds the tools into build/bin. Then dumps and audits one
landblock: the middle of the sample world, or Holtburg from the DAT files in DAT_FOLDER."

if [[ $# -eq 0 ]]; then
    world=(--demo --landblock 7F7F)
elif [[ $1 == -h || $1 == --help ]]; then
    echo "$usage"
    exit 0
elif [[ $# -eq 1 && -d $1 ]]; then
    world=(--dats "$(realpath -- "$1")" --landblock A9B4)
else
    echo "demo.sh: '$*' is not a folder. Name the one that holds client_portal.dat, or nothing for the sample world." >&2
    exit 2
fi

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/scripts/common.sh"

# Prints a tool's command and runs it. Exit status 1 only says that the tool found something.
show() {
    printf '\n$ build/bin/%s\n' "$(printf '%q ' "$@")"
    "build/bin/$1" "${@:2}" || [[ $? -eq 1 ]] || exit 2
}

install_packages "${BUILD_PACKAGES[@]}"
build -DDATSCOPE_BUILD_TESTS=OFF
show datdump "${world[@]}" --summary
show dataudit shapes "${world[@]}"
