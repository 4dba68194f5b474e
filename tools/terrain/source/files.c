#include "files.h"

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/field.h"
#include "base/text.h"
#include "os/memory.h"
#include "os/paths.h"
#include "unpacked.h"

enum { DEEPEST_NESTING = 16 };

/* `extensions` are joined by '|'. */
static bool has_extension(const char *path, const char *extensions) {
    SCOPED char *plain = unpacked_path(path);
    return *paths_extension(plain) && words_index(extensions, paths_extension(plain)) >= 0;
}

static bool is_tiff(const char *path) { return has_extension(path, ".tif|.tiff"); }
bool source_files_is_raw(const char *path) { return has_extension(path, ".raw|.r8|.r16|.r32|.f32"); }

char *source_files_gdal_name(const char *path) {
    SCOPED char *plain = unpacked_path(path);
    return !strcmp(plain, path) && files_exist(path) ? memory_format("%s", path) : unpacked_gdal_name(path);
}

/* The file beside `path` with the same stem and this ending, in any letter case; NULL if there is none. */
static char *sibling(const char *path, const char *ending) {
    SCOPED char *folder = paths_folder(path), *plain = unpacked_path(path), *stem = paths_stem(plain);
    SCOPED char *name = memory_format("%s%s", stem, ending), *gzip_name = memory_format("%s.gz", name);
    SCOPED_LIST FileList list = {0};
    unpacked_list(folder, &list);
    for (int i = 0; i < list.count; i++) {
        const char *entry = paths_name(list.paths[i]);
        if (!strcasecmp(entry, name) || !strcasecmp(entry, gzip_name))
            return memory_format("%.*s%s", (int)(paths_name(path) - path), path, entry);
    }
    return NULL;
}

/* With no `driver`, any will do. */
static bool is_of_format(const char *path, const char *driver) {
    SCOPED char *name = source_files_gdal_name(path);
    return GDALIdentifyDriverEx(name, GDAL_OF_RASTER, driver ? (const char *[]){driver, NULL} : NULL, NULL);
}

static bool is_pds4_label(const char *path) {
    return has_extension(path, ".xml") && is_of_format(path, "PDS4");
}

/* How sure it is that a file is meant to be imported. */
typedef enum { NO_RASTER, BARE_RASTER, PLACED_RASTER, MAP_RASTER } RasterRank;

static RasterRank rank_by_contents(const char *path) {
    SCOPED_LIST FileList used = {0};
    GDALDatasetH dataset =
        source_files_follow(path, &used, &(Error){0}) ? source_files_open(path, &(Error){0}) : NULL;
    if (!dataset) return NO_RASTER;
    const RasterRank rank = GDALGetSpatialRef(dataset)                                ? MAP_RASTER
                            : GDALGetGeoTransform(dataset, (double[6]){0}) == CE_None ? PLACED_RASTER
                                                                                      : BARE_RASTER;
    GDALClose(dataset);
    return rank;
}

/* A file that should be a raster counts as one, even if it is damaged. */
static RasterRank rank_of(const char *path) {
    if (has_extension(path, ".img|.lbl|.tif|.tiff|.cub|.jp2|.hgt") || is_pds4_label(path)) return MAP_RASTER;
    if (has_extension(path, ".ovr|.msk")) return NO_RASTER;
    const RasterRank rank = rank_by_contents(path);
    const bool grid = source_files_is_raw(path) || has_extension(path, ".asc|.grd|.nc|.bil|.flt");
    return grid && rank < PLACED_RASTER ? PLACED_RASTER : rank;
}

/* A GeoTIFF says all that its label does. Any other image needs its label for the scale, at least. Of two
 * labels, the PDS3 one is taken. */
static char *describing_file(const char *path) {
    const bool is_label = has_extension(path, ".lbl") || is_pds4_label(path);
    char *tiff = is_tiff(path)                 ? memory_format("%s", path)
                 : has_extension(path, ".lbl") ? sibling(path, ".tif")
                                               : NULL;
    if (tiff && rank_by_contents(tiff) == MAP_RASTER) return tiff;
    free(tiff);
    if (has_extension(path, ".lbl")) return memory_format("%s", path);
    char *label = has_extension(path, ".jp2") ? sibling(path, "_jp2.lbl") : NULL;
    if (!label && (is_label || has_extension(path, ".tif|.tiff|.jp2|.img") || !is_of_format(path, NULL)))
        label = sibling(path, ".lbl");
    if (label) return label;
    label = is_label ? NULL : sibling(path, ".xml");
    if (label && is_pds4_label(label)) return label;
    free(label);
    return memory_format("%s", path);
}

static bool is_listed(const FileList *list, const char *path) {
    for (int i = 0; i < list->count; i++)
        if (!strcmp(list->paths[i], path)) return true;
    return false;
}

static void add_once(FileList *list, const char *path) {
    SCOPED char *file = describing_file(path);
    if (!is_listed(list, file)) files_list_add(list, file);
}

/* Goes into archives, and into the folders within those. */
static bool gather(const char *folder, int depth, FileList *files, Error *error) {
    SCOPED char *name = unpacked_gdal_name(folder);
    if (unpacked_is_archive(folder) && !unpacked_check(name, error)) return false;
    SCOPED_LIST FileList entries = {0};
    unpacked_list(folder, &entries);
    if (entries.count == 0 && unpacked_is_archive(folder))
        return error_set(error, "%s: the archive is empty, truncated or damaged", folder);
    if (depth > DEEPEST_NESTING) return error_set(error, "%s: the archive is nested too deeply", folder);
    for (int i = 0; i < entries.count; i++) {
        const char *entry = entries.paths[i];
        if (!unpacked_is_folder(entry))
            files_list_add(files, entry);
        else if (!files_is_folder(entry) && !gather(entry, depth + 1, files, error))
            return false;
    }
    return true;
}

/* Only the files of the best rank are taken, which leaves out browse pictures and notes. */
static bool add_folder(FileList *list, const char *folder, Error *error) {
    SCOPED_LIST FileList files = {0};
    if (!gather(folder, 0, &files, error)) return false;
    SCOPED RasterRank *ranks = NEW(RasterRank, files.count + 1);
    RasterRank best = NO_RASTER;
    for (int i = 0; i < files.count; i++) {
        ranks[i] = rank_of(files.paths[i]);
        if (ranks[i] > best) best = ranks[i];
    }
    if (best == NO_RASTER)
        return error_set(error, "%s: the %s holds no raster", folder,
                         unpacked_is_archive(folder) ? "archive" : "folder");
    for (int i = 0; i < files.count; i++)
        if (ranks[i] == best) add_once(list, files.paths[i]);
    return true;
}

bool source_files_add(FileList *list, const char *path, Error *error) {
    if (!unpacked_exists(path)) return error_set(error, "%s: no such file or folder", path);
    if (unpacked_is_folder(path)) return add_folder(list, path, error);
    SCOPED char *plain = unpacked_path(path);
    SCOPED char *file = files_exist(path) ? NULL : sibling(path, paths_extension(plain));
    add_once(list, file ? file : path);
    return true;
}

/* The netCDF library fetches these by itself, past all that gdal_setup() shuts. */
static bool is_address(const char *name) {
    static const char *const SCHEMES[] = {"http:", "https:", "dods:", "dap4:", "s3:", "gs3:"};
    for (int i = 0; i < COUNT_OF(SCHEMES); i++)
        if (text_contains(name, SCHEMES[i]) && strstr(name, "//")) return true;
    return false;
}

static bool follow_name(const char *name, FileList *used, int depth, Error *error);

static bool follow_nodes(const CPLXMLNode *node, const char *folder, FileList *used, int depth,
                         Error *error) {
    for (; node; node = node->psNext) {
        const bool names_file =
            node->eType != CXT_Text && words_index("SourceFilename|SourceDataset", node->pszValue) >= 0;
        const char *name = names_file ? CPLGetXMLValue(node, NULL, "") : "";
        if (is_address(name)) return error_set(error, "it names %s, but only local files are read", name);
        const bool relative = *name && CPLTestBoolean(CPLGetXMLValue(node, "relativeToVRT", "0"));
        SCOPED char *path = memory_format("%s", relative ? CPLProjectRelativeFilename(folder, name) : name);
        if (*name && !is_listed(used, path)) {
            files_list_add(used, path);
            if (!follow_name(path, used, depth + 1, error)) return false;
        }
        if (!follow_nodes(node->psChild, folder, used, depth, error)) return false;
    }
    return true;
}

/* A VRT's text may stand in the place of its name. */
static bool follow_name(const char *name, FileList *used, int depth, Error *error) {
    if (!GDALIdentifyDriverEx(name, GDAL_OF_RASTER, (const char *[]){"VRT", NULL}, NULL)) return true;
    if (depth > DEEPEST_NESTING) return error_set(error, "its sources are nested too deeply");
    SCOPED char *file = text_starts_with(name, "vrt://")
                            ? memory_format("%.*s", (int)strcspn(name + 6, "?"), name + 6)
                            : NULL;
    if (file) return follow_name(file, used, depth + 1, error);
    CPLXMLNode *tree = strstr(name, "<VRTDataset") ? CPLParseXMLString(name) : CPLParseXMLFile(name);
    SCOPED char *folder = paths_folder(name);
    const bool ok = follow_nodes(tree, folder, used, depth, error);
    CPLDestroyXMLNode(tree);
    return ok;
}

bool source_files_follow(const char *path, FileList *used, Error *error) {
    SCOPED char *name = source_files_gdal_name(path);
    return follow_name(name, used, 0, error) || error_context(error, "%s", path);
}

static GDALDatasetH open_raster(const char *name) {
    CPLErrorReset();
    return GDALOpenEx(name, GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, NULL, NULL, NULL);
}

GDALDatasetH source_files_open(const char *path, Error *error) {
    SCOPED char *name = source_files_gdal_name(path);
    GDALDatasetH dataset = open_raster(name);
    if (dataset) return dataset;
    SCOPED char *cause = memory_format("%s", CPLGetLastErrorMsg());
    /* A label's image may be compressed, or in a letter case that GDAL does not try. */
    SCOPED char *unpacked = unpacked_gdal_name(path);
    if (has_extension(path, ".lbl|.xml") && (dataset = open_raster(unpacked))) return dataset;
    if (has_extension(path, ".lbl")) {
        SCOPED char *image = sibling(path, ".img");
        error_set(error, "%s: %s: %s", path,
                  image ? "the label is damaged, or its image truncated"
                        : "the label's image is missing or unreadable",
                  cause);
    } else if (has_extension(path, ".bz2|.xz|.zst|.7z|.rar|.z")) {
        error_set(error, "%s: only gzip, zip and tar files are read as they are; unpack it first", path);
    } else if (has_extension(path, ".img") && !is_of_format(path, NULL)) {
        error_set(
            error,
            "%s: its label is missing; put the .LBL or .xml file of the same name beside it, or give --size",
            path);
    } else {
        error_set(error, "%s: not a raster, or a truncated or damaged one: %s", path, cause);
    }
    return NULL;
}
