# shellcheck shell=bash
# Sourced by the project's scripts: installs packages and builds. It writes only to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)
targets=()

# packages_for JOB...: prints the packages of those jobs in packages.txt, one a line.
packages_for() {
    awk -v wanted=" $* " 'index(wanted, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$root/tools/packages.txt"
}

is_installed() {
    # libcurl comes in several flavours that exclude each other, and any of them will do.
    [[ $1 == libcurl4-* ]] && set -- 'libcurl4-*-dev'
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@" </dev/null
}

# install_packages JOB...: installs what is missing or, where it cannot, names the packages and goes on.
install_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        [[ -e $root/build/moonhaul ]] ||
            echo "This needs your system's equivalents of these Debian packages: $(packages_for "$@" | xargs)"
        return 0
    fi
    for package in $(packages_for "$@"); do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "Packages are missing. As root, run: apt-get install ${missing[*]}"
        return 1
    fi
    echo "Installing ${missing[*]}"
    apt_get update || echo "Some package lists could not be updated; trying with those at hand."
    apt_get install -y --no-install-recommends --no-remove "${missing[@]}"
} >&2

# build FOLDER [CMAKE_OPTION...]: configures when there is something new to say, then builds everything, or
# only what the array `targets` names.
build() {
    local folder=$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    if (($#)) || [[ ! -e $folder/build.ninja && ! -e $folder/Makefile ]]; then
        cmake -S "$root" -B "$folder" --log-level=NOTICE "${generator[@]}" "$@"
    fi
    cmake --build "$folder" --parallel "$jobs" --target "${targets[@]:-all}"
} >&2
