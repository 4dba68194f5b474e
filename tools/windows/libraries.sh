# shellcheck shell=bash
# Sourced after common.sh: cross-builds libraries for Windows from Debian's source packages, and keeps them.
# recipes.sh says how each is built.

host=x86_64-w64-mingw32
cc=$host-gcc-posix
optimisation=${optimisation:--O2}
cache=${MOONHAUL_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/moonhaul-windows}
[[ $cache == /* && $cache != *[[:space:]]* ]] || {
    echo "Some libraries cannot be built in $cache. Set MOONHAUL_WINDOWS_CACHE to a whole path with no spaces." >&2
    exit 1
}
kept=$cache/libraries$optimisation
prefix=$kept/prefix
# shellcheck disable=SC2154 # common.sh sets root
toolchain=(-DCMAKE_TOOLCHAIN_FILE="$root/cmake/MinGW.cmake" -DCMAKE_FIND_ROOT_PATH="$prefix"
    -DCMAKE_PREFIX_PATH="$prefix")
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH=
export LC_ALL=C.UTF-8 # Wine takes the encoding of file names from it
export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe='

# Keeps this folder's Wine running until the script ends. Its services would otherwise start again for each program,
# and hold that program's output open.
start_wine() {
    mkdir -p "$WINEPREFIX"
    if wineserver --persistent; then trap 'wineserver --kill' EXIT; fi
    wineboot </dev/null &>/dev/null
}

# apt-get with its own lists, of the sources of the machine's Debian repositories. The system's are left alone.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Retries=3 "$@"
}

update_source_lists() {
    [[ -z $(find "$cache/apt/sources.list" -mmin -60 2>/dev/null) ]] || return 0
    mkdir -p "$cache/apt/lists/partial"
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' 'Component: main' |
        awk -v release="$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" \
            '$3 == release || $3 == release "-updates" || $3 == release "-security"' |
        sort -u >"$cache/apt/sources.list"
    apt_sources update && return
    echo "Some lists of sources could not be fetched; trying with the rest."
    touch -d yesterday "$cache/apt/sources.list"
}

# unpack PACKAGE [upstream]: sets `source` to the package's sources, with Debian's patches unless told `upstream`,
# and keeps its licence.
unpack() {
    local download=$cache/download/$1
    source=$cache/source/$1
    if [[ ! -d $source ]]; then
        update_source_lists
        rm -rf "$download" "$source.part"
        mkdir -p "$download" "$cache/source"
        (cd "$download" && apt_sources source --only-source --download-only ${2:+--tar-only} "$1")
        if (($# > 1)); then
            mkdir "$source.part"
            tar -C "$source.part" --strip-components=1 -xf "$download"/*.orig.tar.?z
        else
            dpkg-source --no-check --no-copy -x "$download"/*.dsc "$source.part" # apt has checked it
        fi
        mv "$source.part" "$source"
        rm -r "$download"
    fi
    if [[ -d $source/debian ]]; then keep_licence "$source/debian/copyright"; else keep_licence "$source/COPYING"; fi
}

keep_licence() { install -Dm644 "$1" "$prefix/licences/$library.txt"; }

# from_debian PACKAGE: keeps the licence of an installed package whose files a recipe takes as they are.
from_debian() {
    if [[ -e /usr/share/doc/$1/copyright ]]; then
        keep_licence "/usr/share/doc/$1/copyright"
    else # a slim image leaves out /usr/share/doc
        apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$1"
        dpkg-deb --fsys-tarfile "$1"_*.deb | tar -xO "./usr/share/doc/$1/copyright" >copyright
        keep_licence copyright
    fi
}

# with_cmake FOLDER LEVEL [OPTION...]: builds and installs a static library, optimised to LEVEL.
with_cmake() {
    local flags="$2 -DNDEBUG -w"
    cmake -S "$1" -B . -G Ninja -Wno-dev "${toolchain[@]}" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="$flags" -DCMAKE_CXX_FLAGS_RELEASE="$flags" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:3}"
    # shellcheck disable=SC2154 # common.sh sets jobs
    cmake --build . --parallel "$jobs" --target install
}

# with_cc NAME FLAGS FILE...: compiles the files into libNAME.a.
with_cc() {
    local file objects=()
    {
        echo "rule compile"
        echo "  command = $cc $optimisation -DNDEBUG -w $2 -c \$in -o \$out"
        for file in "${@:3}"; do
            objects+=("$(basename "$(dirname "$file")")-${file##*/}.o")
            echo "build ${objects[-1]}: compile $file"
        done
    } >build.ninja
    ninja -j "$jobs"
    rm -f "$prefix/lib/lib$1.a"
    "$host-ar" rcs "$prefix/lib/lib$1.a" "${objects[@]}"
}

# headers FOLDER FILE...: installs headers in include/FOLDER.
headers() { install -Dm644 -t "$prefix/include/$1" "${@:2}"; }

# describe PACKAGE LIBRARIES [FLAGS]: writes a pkg-config file with all that a static link needs.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L"%s" %s\nCflags: -I"%s" %s\n' "$1" "$1" "${version:-0}" \
        "$prefix/lib" "$2" "$prefix/include" "${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# build_libraries NAME...: runs each recipe_NAME in a folder of its own, unless it has run as it now reads.
build_libraries() {
    local library stamp status
    mkdir -p "$prefix"/{include,lib/pkgconfig} "$kept/done"
    for library; do
        stamp=$({ declare -f "recipe_$library" && "$cc" -dumpversion; } | sha256sum)
        [[ $(cat "$kept/done/$library" 2>/dev/null) != "$stamp" ]] || continue
        echo "Building $library for Windows"
        mkdir -p "$kept/build/$library"
        (cd "$kept/build/$library" && "recipe_$library") >"$kept/$library.log" 2>&1 &
        status=0
        wait $! || status=$? # in the foreground, `||` would switch off set -e within the recipe
        if ((status)); then
            tail -n 30 "$kept/$library.log"
            echo "$library could not be built. See $kept/$library.log"
            return 1
        fi
        echo "$stamp" >"$kept/done/$library"
    done
} >&2

# shellcheck source=tools/windows/recipes.sh
source "$root/tools/windows/recipes.sh"
