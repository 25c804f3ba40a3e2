#!/usr/bin/env bash
# usage: tests/windows/run.sh ZIP
# Unpacks the Windows package outside the checkout and tests it under Wine, against the tools in build/bin.
set -euo pipefail
# Debian's wine64 needs fixed addresses that a randomly placed heap can cover, and then exits before the tool has started.
[[ -n ${DATSCOPE_FIXED_ADDRESSES-} ]] || DATSCOPE_FIXED_ADDRESSES=1 exec setarch --addr-no-randomize "$0" "$@"
tests=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)

# Without Wine's own .NET and browser, which it would offer to download.
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver --kill; wineserver --wait; rm -rf "$scratch"' EXIT

mkdir "$WINEPREFIX" "$scratch/bin"
unzip -q "$1" -d "$scratch"
mv "$scratch"/datscope-* "$scratch/Zoë's tools"
for program in "$scratch/Zoë's tools"/bin/*.exe; do
    launcher=$scratch/bin/$(basename "$program" .exe)
    printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$program" >"$launcher"
    chmod +x "$launcher"
done

# Wine's services would otherwise start with each tool, and hold its output open.
wineserver --persistent
wine wineboot --init >"$scratch/boot.log" 2>&1 || { cat "$scratch/boot.log" && exit 1; }

DATSCOPE_BIN=$scratch/bin PYTHONPATH=$tests/commands /usr/bin/python3 -B "$tests/windows/test_windows.py"
/usr/bin/python3 -B "$tests/conformance/conform.py" "$scratch/bin"
