#include "gdal_setup.h"

#include <cpl_http.h>

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { BLOCK_CACHE_BYTES = 160 << 20 };

static const char OFFLINE[] = "only local files are read";

static void *refuse_file(void *context, const char *name, const char *access) {
    (void)context, (void)name, (void)access;
    CPLError(CE_Failure, CPLE_NotSupported, "%s", OFFLINE);
    return NULL;
}

static CPLHTTPResult *refuse_request(const char *url, CSLConstList options, GDALProgressFunc progress,
                                     void *progress_context, CPLHTTPFetchWriteFunc write, void *write_context,
                                     void *context) {
    (void)url, (void)options, (void)progress, (void)progress_context, (void)write, (void)write_context,
        (void)context;
    CPLError(CE_Failure, CPLE_NotSupported, "%s", OFFLINE);
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup(OFFLINE);
    return result;
}

/* A name inside a file, such as a VRT or a label, can be an address. GDAL takes the first prefix in
 * alphabetical order, so each of these hides all the file systems whose names it begins. */
static void stay_offline(void) {
    static const char *const REMOTE[] = {"/vsiadls", "/vsiaz", "/vsicurl",  "/vsigs",     "/vsihdfs",
                                         "/vsioss",  "/vsis3", "/vsiswift", "/vsiwebhdfs"};
    VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
    callbacks->open = refuse_file;
    for (int i = 0; i < COUNT_OF(REMOTE); i++) VSIInstallPluginHandler(REMOTE[i], callbacks);
    VSIFreeFilesystemPluginCallbacksStruct(callbacks);
    CPLHTTPSetFetchCallback(refuse_request, NULL);
    OSRSetPROJEnableNetwork(false);
    /* These drivers make connections of their own. */
    CPLSetConfigOption("GDAL_SKIP", "WMS WMTS WCS HTTP GTI PostGISRaster GeoRaster JPIPKAK");
}

/* A package that brings its own PROJ brings its database of coordinate systems too. */
static void find_database(void) {
    SCOPED char *folder = paths_shipped("proj");
    if (files_is_folder(folder)) OSRSetPROJSearchPaths((const char *[]){folder, NULL});
}

void gdal_setup(void) {
    if (GDALGetDriverCount() > 0) return;
    CPLSetErrorHandler(CPLQuietErrorHandler);
    GDALSetCacheMax64(BLOCK_CACHE_BYTES);
    /* Otherwise the missing end of a raw file reads as zeros, and that of a JPEG as grey. */
    CPLSetConfigOption("GDAL_ONE_BIG_READ", "NO");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    /* Otherwise reading a gzip file leaves a note beside it. */
    CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    /* Otherwise a netCDF grid's coordinates are ignored unless they bear the standard names. */
    CPLSetConfigOption("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES");
    find_database();
    stay_offline();
    GDALAllRegister();
}

bool gdal_failed(const char *path, const char *what, Error *error) {
    const char *cause = CPLGetLastErrorMsg();
    return error_set(error, "%s: %s%s%s", path, what, *cause ? ": " : "", cause);
}
