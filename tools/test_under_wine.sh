#!/usr/bin/env bash
# Runs the tests with Windows Python under Wine. Those that need git, a server or a POSIX terminal skip.
# Wine 8 aborts when numpy is imported, so leave out those that use the master.
#
#     tools/test_under_wine.sh FOLDER [PYTEST ARGUMENTS]
#
# FOLDER keeps Python and Wine's files between runs. Needs wine, micromamba, binutils and Python with pip.
set -euo pipefail
[ $# -ge 1 ] || { echo "Usage: $0 FOLDER [PYTEST ARGUMENTS]" >&2; exit 2; }
mkdir -p "$1"
folder=$(realpath "$1")
shift
cd "$(dirname "$0")/.."
windows_python=$folder/winpy
version=3.12
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LANG=C.UTF-8
unset CI # which would turn a skip for a missing program into a failure
unset PYTHONDONTWRITEBYTECODE # or every process compiles its imports again, which is slow under Wine

install_python() {
    micromamba create --quiet --yes --prefix "$windows_python" --platform win-64 -c conda-forge "python=$version"
}

suit_python_to_wine() {
    # Wine takes lib for Lib, and Wine 8 crashes in _wmi.
    rm -rf "${windows_python:?}/lib" "$windows_python/DLLs/_wmi.pyd"
    # Wine 8 lacks the DLL from which Rust extensions get random bytes. This one forwards the call.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$folder/shim.def"
    as /dev/null -o "$folder/empty.o"
    objcopy -O pe-x86-64 "$folder/empty.o" "$folder/empty.obj"
    ld -m i386pep --shared -e 0 -o "$windows_python/bcryptprimitives.dll" "$folder/shim.def" "$folder/empty.obj"
}

requirements() {
    python3 - <<'PYTHON'
import tomllib
with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
print(*project["dependencies"], *project["optional-dependencies"]["test"], sep="\n")
PYTHON
    # pip reads markers for the system that it runs on, so it would miss these.
    printf '%s\n' colorama pywin32-ctypes tzdata
}

install_packages() {
    python3 -m pip install --quiet --upgrade --no-compile --target "$windows_python/Lib/site-packages" \
        --platform win_amd64 --python-version "$version" --only-binary :all: -r "$folder/wanted.txt"
    cp "$folder/wanted.txt" "$folder/installed.txt"
}

# Windows Python cannot use a file as its output under Wine, but a pipe serves.
in_wine() { wine "$@" </dev/null 2>&1 | cat; }

[ -f "$windows_python/python.exe" ] || install_python
[ -f "$windows_python/bcryptprimitives.dll" ] || suit_python_to_wine
requirements >"$folder/wanted.txt"
cmp -s "$folder/wanted.txt" "$folder/installed.txt" || install_packages
# Wine 8 crashes in CopyFile2, and shutil does without it.
echo "import _winapi; del _winapi.CopyFile2" >"$windows_python/Lib/site-packages/sitecustomize.py"
[ -d "$WINEPREFIX" ] || { in_wine wineboot -i && in_wine winecfg -v win10; }
in_wine "$windows_python/python.exe" -m pytest -q -p no:cacheprovider "$@"
