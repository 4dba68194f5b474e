#include "source_files.h"

#include <cpl_string.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "os/memory.h"
#include "os/paths.h"
#include "os/temporary.h"

static bool has_extension(const char *path, const char *extension) {
    return !strcasecmp(paths_extension(path), extension);
}

static bool is_tiff(const char *path) { return has_extension(path, ".tif") || has_extension(path, ".tiff"); }

/* The file beside `path` with the same stem and this ending, in any letter case; NULL if there is none. */
static char *sibling(const char *path, const char *ending) {
    SCOPED char *folder = paths_folder(path), *stem = paths_stem(path),
                *name = memory_format("%s%s", stem, ending);
    char *found = NULL;
    SCOPED_LIST FileList list;
    Error unlisted;
    files_list(folder, name, &list, &unlisted);
    for (int i = 0; !found && i < list.count; i++)
        if (!strcasecmp(paths_name(list.paths[i]), name))
            found = memory_format("%.*s%s", (int)(paths_name(path) - path), path, paths_name(list.paths[i]));

    return found;
}

static bool is_pds4_label(const char *path) {
    return has_extension(path, ".xml") &&
           GDALIdentifyDriverEx(path, GDAL_OF_RASTER, (const char *[]){"PDS4", NULL}, NULL);
}

static bool is_georeferenced(const char *path) {
    GDALDatasetH dataset = GDALOpenEx(path, GDAL_OF_RASTER, NULL, NULL, NULL);
    const bool found = dataset && GDALGetSpatialRef(dataset);
    if (dataset) GDALClose(dataset);
    return found;
}

/* A GeoTIFF says all that its label does. Any other image needs its label for the scale, at least. */
static char *describing_file(const char *path) {
    char *tiff = is_tiff(path)                 ? memory_format("%s", path)
                 : has_extension(path, ".lbl") ? sibling(path, ".tif")
                                               : NULL;
    if (tiff && is_georeferenced(tiff)) return tiff;
    free(tiff);
    char *label = NULL;
    if (has_extension(path, ".jp2")) label = sibling(path, "_jp2.lbl");
    if (!label && (is_tiff(path) || has_extension(path, ".jp2") || has_extension(path, ".img")))
        label = sibling(path, ".lbl");
    if (label) return label;
    label = has_extension(path, ".xml") || has_extension(path, ".lbl") ? NULL : sibling(path, ".xml");
    if (label && is_pds4_label(label)) return label;
    free(label);
    return memory_format("%s", path);
}

static void add_once(FileList *list, const char *path) {
    SCOPED char *file = describing_file(path);
    bool known = false;
    for (int i = 0; i < list->count; i++) known |= !strcmp(list->paths[i], file);
    if (!known) files_list_add(list, file);
}

/* Browse pictures, overviews and notes are left out. A file that should be a raster is not, even if it is
 * damaged. */
static bool belongs_to_folder(const char *path) {
    static const char *const RASTERS[] = {".img", ".lbl", ".tif", ".tiff", ".cub", ".jp2"};
    for (int i = 0; i < COUNT_OF(RASTERS); i++)
        if (has_extension(path, RASTERS[i])) return true;
    return is_pds4_label(path) ||
           (!has_extension(path, ".ovr") && !has_extension(path, ".msk") && is_georeferenced(path));
}

static bool add_folder(FileList *list, const char *folder, Error *error) {
    SCOPED_LIST FileList entries;
    if (!files_list(folder, "", &entries, error)) return false;
    bool found = false;
    for (int i = 0; i < entries.count; i++) {
        if (files_is_folder(entries.paths[i]) || !belongs_to_folder(entries.paths[i])) continue;
        add_once(list, entries.paths[i]);
        found = true;
    }
    return found || error_set(error, "%s: the folder holds no raster", folder);
}

bool source_files_add(FileList *list, const char *path, Error *error) {
    if (files_is_folder(path)) return add_folder(list, path, error);
    SCOPED char *file = files_exist(path) ? memory_format("%s", path) : sibling(path, paths_extension(path));
    if (!file) return error_set(error, "%s: no such file or folder", path);
    add_once(list, file);
    return true;
}

static GDALDatasetH open_raster(const char *path) {
    CPLErrorReset();
    return GDALOpenEx(path, GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, NULL, NULL, NULL);
}

static char *link_into(const char *folder, const char *path) {
    SCOPED char *name = memory_format("%s", paths_name(path));
    char *link = memory_format("%s/%s", folder, CPLStrlwr(name));
    if (!files_link(path, link)) *link = '\0';
    return link;
}

/* GDAL looks for a label's image in upper and in lower case only, so one in mixed case is opened through
 * links. */
static GDALDatasetH open_through_links(const char *label, const char *image) {
    SCOPED char *folder = temporary_folder(&(Error){0});
    if (!folder) return NULL;
    char *links[] = {link_into(folder, label), link_into(folder, image)};
    GDALDatasetH dataset = open_raster(links[0]);
    for (int i = 0; i < COUNT_OF(links); i++) {
        remove(links[i]);
        free(links[i]);
    }
    remove(folder);
    return dataset;
}

GDALDatasetH source_files_open(const char *path, Error *error) {
    GDALDatasetH dataset = open_raster(path);
    if (dataset) return dataset;
    if (has_extension(path, ".lbl")) {
        SCOPED char *image = sibling(path, ".img");
        gdal_failed(path,
                    image ? "the label is damaged, or its image truncated"
                          : "the label's image is missing or unreadable",
                    error);
        if (image) dataset = open_through_links(path, image);
    } else if (has_extension(path, ".img") && !GDALIdentifyDriver(path, NULL)) {
        error_set(error, "%s: its label is missing; put the .LBL or .xml file of the same name beside it",
                  path);
    } else {
        gdal_failed(path, "not a raster, or a truncated or damaged one", error);
    }
    return dataset;
}
