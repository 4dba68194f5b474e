# shellcheck shell=bash disable=SC2034,SC2154 # libraries.sh shares its variables
# How each library is built for Windows. The lists are in the order of building.

headless_libraries=(runtime zlib sqlite zstd xxhash cjson libpng libdeflate stb libuv mbedtls cmocka)
window_libraries=(cglm zint glfw epoxy sdl)
terrain_libraries=(curl openjpeg hdf5 netcdf proj gdal gdal_links)

# Most of the time that windows.h takes goes on x86intrin.h, of which these libraries use nothing.
lean=-D_X86INTRIN_H_INCLUDED

# What the compiler links into every program.
recipe_runtime() {
    library=mingw-w64 from_debian mingw-w64-common
    library=gcc-runtime from_debian gcc-mingw-w64-base
}

recipe_zlib() {
    from_debian libz-mingw-w64
    headers . "/usr/$host/include/"{zlib,zconf}.h
    cp "/usr/$host/lib/libz.a" "$prefix/lib"
    describe zlib -lz
}

recipe_sqlite() {
    unpack sqlite3
    "$source/configure" --disable-tcl
    make sqlite3.c
    with_cc sqlite3 "-DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_ENABLE_COLUMN_METADATA" sqlite3.c
    headers . sqlite3.h
    describe sqlite3 -lsqlite3
}

recipe_zstd() {
    unpack libzstd
    with_cc zstd -DZSTD_MULTITHREAD "$source"/lib/{common,compress,decompress}/*.[cS]
    headers . "$source"/lib/{zstd,zstd_errors}.h
    describe libzstd -lzstd
}

recipe_xxhash() {
    unpack xxhash
    with_cc xxhash "" "$source/xxhash.c"
    headers . "$source/xxhash.h"
    describe libxxhash -lxxhash
}

recipe_cjson() {
    unpack cjson
    with_cc cjson "-DCJSON_HIDE_SYMBOLS -D__USE_MINGW_ANSI_STDIO" "$source/cJSON.c"
    headers . "$source/cJSON.h"
    describe libcjson -lcjson -DCJSON_HIDE_SYMBOLS
}

recipe_libpng() {
    unpack libpng1.6
    cp "$source/scripts/pnglibconf.h.prebuilt" pnglibconf.h
    with_cc png "-I." "$source"/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
    headers . "$source"/png{,conf}.h pnglibconf.h
    describe libpng "-lpng -lz"
}

recipe_libdeflate() {
    unpack libdeflate
    with_cc deflate "-I$source" "$source"/lib/{.,x86}/*.c
    headers . "$source/libdeflate.h"
    describe libdeflate -ldeflate
}

recipe_stb() {
    from_debian libstb-dev
    headers . /usr/include/stb/stb_{image,truetype,easy_font}.h
    printf '#define STB_IMAGE_IMPLEMENTATION\n#include "%s"\n' "$prefix/include/stb_image.h" >image.c
    printf '#define STB_TRUETYPE_IMPLEMENTATION\n#include "%s"\n' "$prefix/include/stb_truetype.h" >truetype.c
    with_cc stb "" image.c truetype.c
    describe stb -lstb
}

recipe_libuv() {
    unpack libuv1
    with_cc uv "$lean -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 -I$source/include -I$source/src" "$source"/src/{.,win}/*.c
    cp -r "$source"/include/* "$prefix/include"
    describe libuv "-luv -lpsapi -liphlpapi -luserenv -lws2_32 -ldbghelp -lole32 -lshell32"
}

recipe_mbedtls() {
    unpack mbedtls
    with_cmake "$source" "$optimisation" -DENABLE_PROGRAMS=OFF -DENABLE_TESTING=OFF -DMBEDTLS_FATAL_WARNINGS=OFF \
        -DGEN_FILES=OFF
}

recipe_cmocka() {
    unpack cmocka
    with_cc cmocka "-O0 -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_STRINGS_H -DHAVE_MALLOC_H -I$source/include" "$source/src/cmocka.c"
    headers . "$source/include/cmocka.h"
    describe cmocka -lcmocka
    rm "$prefix/licences/cmocka.txt" # only the tests link it
}

recipe_cglm() {
    from_debian libcglm-dev
    cp -r /usr/include/cglm "$prefix/include"
    describe cglm ""
}

recipe_zint() {
    unpack zint
    local files=() file
    for file in "$source"/backend/*.c; do [[ $file == */dllversion.c ]] || files+=("$file"); done
    with_cc zint "-O0 -DNO_PNG -DZINT_NO_PNG" "${files[@]}"
    headers . "$source/backend/zint.h"
}

recipe_glfw() {
    unpack glfw3
    with_cmake "$source" "-O1 $lean" -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF
    describe glfw3 "-lglfw3 -lgdi32"
}

recipe_epoxy() {
    unpack libepoxy upstream # Debian changes nothing that Windows uses
    mkdir -p epoxy
    python3 "$source/src/gen_dispatch.py" --header --no-source --outputdir=epoxy "$source"/registry/{gl,wgl}.xml
    python3 "$source/src/gen_dispatch.py" --source --no-header --outputdir=. "$source"/registry/{gl,wgl}.xml
    headers epoxy epoxy/*.h "$source"/include/epoxy/{common,gl,wgl}.h
    echo '#define EPOXY_PUBLIC extern' >config.h
    with_cc epoxy "-O0 $lean -I. -I$prefix/include -I$source/src" ./*_dispatch.c "$source"/src/dispatch_{common,wgl}.c
    describe epoxy "-lepoxy -lopengl32 -lgdi32"
}

# For sound, gamepads and rumble: without its drawing. It has a ready configuration for Windows, as curl has.
recipe_sdl() {
    unpack libsdl2
    headers SDL2 "$source"/include/*.h
    sed -E '/define (SDL_VIDEO_(RENDER|OPENGL|VULKAN)|SDL_JOYSTICK_WGI|HAVE_WINDOWS_GAMING_INPUT_H)/d' \
        "$source/include/SDL_config_windows.h" \
        >"$prefix/include/SDL2/SDL_config_windows.h"
    local flags="-O1 $lean -DHAVE_LIBC -DSDL_DISABLE_IMMINTRIN_H -DSDL_LEAN_AND_MEAN=1 -DSDL_RENDER_DISABLED=1"
    with_cc SDL2 "$flags -I$prefix/include/SDL2" "$source"/src/{.,atomic,cpuinfo,dynapi,events,file,hidapi,stdlib}/*.c \
        "$source"/src/{haptic,joystick,locale,misc,power,sensor,thread,timer,video}/{.,windows}/*.c \
        "$source"/src/{{core,filesystem,loadso}/windows,audio/{.,directsound,disk,dummy,wasapi,winmm}}/*.c \
        "$source"/src/{joystick/{hidapi,virtual},render,video/{dummy,yuv2rgb}}/*.c \
        "$source"/src/{thread/generic/SDL_syscond.c,render/direct3d*/SDL_render_*.c}
    describe sdl2 "-lSDL2 -ldinput8 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi" \
        "-I$prefix/include/SDL2"
}

# Schannel is Windows' own TLS, and checks against the system's certificates.
recipe_curl() {
    unpack curl
    local flags="-O1 $lean -DBUILDING_LIBCURL -DCURL_STATICLIB -DHTTP_ONLY -DUSE_IPV6 -DENABLE_IPV6 -DHAVE_LIBZ -DHAVE_ZLIB_H"
    with_cc curl "$flags -DUSE_SCHANNEL -DUSE_WINDOWS_SSPI -I$prefix/include -I$source/include -I$source/lib" \
        "$source"/lib/{.,*}/*.c
    headers curl "$source"/include/curl/*.h
    describe libcurl "-lcurl -lz -lws2_32 -lcrypt32 -lbcrypt -lsecur32 -liphlpapi" -DCURL_STATICLIB
}

recipe_openjpeg() {
    unpack openjpeg2
    with_cmake "$source" -O2 -DBUILD_{CODEC,DOC}=OFF
}

# netCDF-4, which GMT writes, is HDF5. Its build runs small programs, under Wine.
recipe_hdf5() {
    unpack hdf5
    install -D /dev/null missing/sys/wait.h # 1.10 includes it wherever there is a unistd.h
    with_cmake "$source" "-O1 $lean" -DCMAKE_C_FLAGS="-I'$PWD/missing'" \
        -DHDF5_BUILD_{TOOLS,UTILS,EXAMPLES,CPP_LIB,FORTRAN,JAVA}=OFF -DHDF5_BUILD_HL_LIB=ON \
        -DHDF5_ENABLE_Z_LIB_SUPPORT=ON -DHDF5_ENABLE_SZIP_SUPPORT=OFF -DHDF5_DISABLE_COMPILER_WARNINGS=ON
}

recipe_netcdf() {
    unpack netcdf
    with_cmake "$source" "-O1 $lean" -DENABLE_{DAP,DAP4,BYTERANGE,NCZARR,TESTS,EXAMPLES,PLUGINS,FILTER_TESTING,LIBXML2}=OFF \
        -DBUILD_UTILITIES=OFF -DHDF5_C_LIBRARY="$prefix/lib/libhdf5.a" -DHDF5_HL_LIBRARY="$prefix/lib/libhdf5_hl.a" \
        -DHDF5_INCLUDE_DIR="$prefix/include"
}

# Without libtiff and curl, which it needs only for the Earth's datum grids.
recipe_proj() {
    unpack proj
    with_cmake "$source" -O1 -D{BUILD_APPS,BUILD_PROJSYNC,BUILD_EXAMPLES,ENABLE_CURL,ENABLE_TIFF}=OFF \
        -DEMBED_{PROJ_DATA_PATH,RESOURCE_FILES}=OFF -DNLOHMANN_JSON_ORIGIN=internal
}

# Only the formats that docs/terrain.md names. It brings its own libtiff, libgeotiff, libjpeg and JSON-C.
recipe_gdal() {
    unpack gdal
    rm -rf "$prefix/lib/cmake" # those files ask for packages that were left out
    with_cmake "$source" -O1 -D{BUILD_APPS,BUILD_PYTHON_BINDINGS,ENABLE_GNM,GDAL_USE_EXTERNAL_LIBS}=OFF \
        -D{GDAL,OGR}_BUILD_OPTIONAL_DRIVERS=OFF -DGDAL_USE_INTERNAL_LIBS=WHEN_NO_EXTERNAL \
        -DGDAL_USE_{ZLIB,PNG,ZSTD,OPENJPEG,NETCDF,TIFF_INTERNAL,GEOTIFF_INTERNAL,JPEG_INTERNAL,JSONC_INTERNAL}=ON \
        -DGDAL_USE_{JPEG12,GIF,QHULL,OPENCAD}_INTERNAL=OFF -DNETCDF_HAS_NC4=ON \
        -DCMAKE_CXX_FLAGS="-DOPJ_STATIC -DPROJ_DLL=" \
        -DGDAL_ENABLE_DRIVER_{PDS,RAW,AAIGRID,SRTMHGT,XYZ,GSG,PNG,JPEG,BMP,JP2OPENJPEG,NETCDF}=ON
}

# Apart, so that a change to the list does not build GDAL again.
recipe_gdal_links() {
    local version libraries=(-l{gdal,proj,sqlite3,netcdf,hdf5_hl,hdf5,openjp2,png,zstd,z,stdc++,pthread})
    version=$(<"$cache/source/gdal/VERSION")
    describe gdal "${libraries[*]} -lws2_32 -lpsapi -lwbemuuid -lole32 -loleaut32 -lshell32 -lshlwapi"
}
