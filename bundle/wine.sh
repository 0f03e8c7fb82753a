#!/usr/bin/env bash
# Builds the Windows bundle under Wine, and smoke-tests it there. Run it as root on Debian.
# It needs debootstrap, micromamba, python3-venv, xvfb, xdotool, openbox and imagemagick.
# The set-up is kept in build/wine, and the zip and screenshots go to dist/windows.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "${1:-}" != --unshared ]; then
    # The mounts below then end with this script, and no other program ever sees them.
    exec unshare --mount bash bundle/wine.sh --unshared
fi

work=${WINE_WORK:-$PWD/build/wine}
debian=$work/debian
python=$work/python
out=$PWD/dist/windows
mkdir -p "$work" "$out"

# Wine 8, as in Debian 12, cannot load pydantic. Debian 13 has Wine 10.
[ -x "$debian/usr/bin/apt-get" ] || debootstrap --variant=minbase trixie "$debian"
chroot "$debian" apt-get install -y -qq --no-install-recommends wine wine64 fonts-liberation
[ -f "$python/python.exe" ] || micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.12

# pip reads platform markers as on Linux, so what only Windows needs is named here.
python3 -m venv "$work/pip"
rm -rf "${python:?}/lib" "$python/Lib/site-packages"
"$work/pip/bin/pip" install --quiet --disable-pip-version-check --no-compile \
    --target "$python/Lib/site-packages" --platform win_amd64 --python-version 3.12 --only-binary=:all: \
    --constraint bundle/constraints.txt --requirement <(python3 -m bundle.requirements) \
    colorama pefile pywin32-ctypes

mount -t proc proc "$debian/proc"
for folder in /tmp "$PWD" "$work"; do
    mkdir -p "$debian$folder"
    mount --bind "$folder" "$debian$folder"
done

wine=$work/wine
cat >"$wine" <<END
#!/bin/sh
exec $(command -v chroot) "$debian" /usr/bin/env -C "\$PWD" PATH=/usr/bin LANG=C.UTF-8 WINEDEBUG=-all \\
    WINEPREFIX="$work/prefix" WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b" wine "\$@"
END
chmod +x "$wine"

WINEPATH="Z:$python;Z:$python/Library/bin" xvfb-run --auto-servernum \
    "$wine" "$python/python.exe" -m PyInstaller --noconfirm --clean --log-level WARN \
    --distpath "Z:$out" --workpath "Z:$work/pyinstaller" build.spec </dev/null 2>&1 | cat

# One server for the whole test, or Wine would boot anew for every command.
server() { chroot "$debian" env WINEPREFIX="$work/prefix" wineserver "$@" </dev/null >/dev/null 2>&1; }
server --wait
server --persistent
trap 'server --kill' EXIT

# numpy aborts on Wine's own C runtime, so the tested copy alone gets Microsoft's.
python3 -m tests.packaging.smoke "$out" --wine "$wine" --beside "$python/ucrtbase.dll" --pictures "$out/screenshots"
