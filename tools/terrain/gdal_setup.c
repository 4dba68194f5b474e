#include "gdal_setup.h"

enum { BLOCK_CACHE_BYTES = 160 << 20 };

void gdal_setup(void) {
    CPLSetErrorHandler(CPLQuietErrorHandler);
    GDALSetCacheMax64(BLOCK_CACHE_BYTES);
    /* Otherwise the missing end of a raw file reads as zeros, and that of a JPEG as grey. */
    CPLSetConfigOption("GDAL_ONE_BIG_READ", "NO");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    GDALAllRegister();
}

bool gdal_failed(const char *path, const char *what, Error *error) {
    const char *cause = CPLGetLastErrorMsg();
    return error_set(error, "%s: %s%s%s", path, what, *cause ? ": " : "", cause);
}
