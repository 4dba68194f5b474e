
#include "base/image.h"
#include "base/options.h"
#include "describe.h"
#include "preview.h"
#include "terrain/pack/installed.h"

typedef struct {
    bool verify, json;
    const char *preview;
} InfoOptions;

static bool show(const char *path_or_name, const InfoOptions *options, Error *error) {
    Pack *pack = installed_open(path_or_name, error);
    if (!pack) return false;
    const PackInfo *info = pack_info(pack);
    Progress progress = progress_begin("Verifying");
    const bool ok = files_check_distinct(options->preview, info->path, error) &&
                    (!options->verify || pack_verify(pack, &progress, error)) &&
                    (!options->preview || preview_write(info, options->preview, error));
    progress_end(&progress);
    const bool described = ok && !image_is_piped(options->preview);
    if (described && options->json) {
        cJSON *object = describe_as_json(info);
        if (options->verify) cJSON_AddTrueToObject(object, "verified");
        json_print_line(object, stdout);
    } else if (described) {
        describe_pack(info);
        if (options->verify) printf("  verified every tile is sound\n");
    }
    pack_close(pack);
    return ok;
}

/* One bad pack does not hide the others. */
static bool show_installed(const InfoOptions *options, Error *error) {
    SCOPED_LIST FileList list;
    if (!installed_list(&list, error)) return false;
    if (list.count == 0 && !options->json)
        printf("No packs are installed; 'moonhaul-terrain download --list' shows some to fetch.\n");
    bool ok = true;
    for (int i = 0; i < list.count; i++) {
        Error failure;
        if (show(list.paths[i], options, &failure)) continue;
        if (ok)
            *error = failure;
        else
            error_context(error, "%s; also", failure.message);
        ok = false;
    }
    return ok;
}

static bool run(Arguments *arguments, Error *error) {
    InfoOptions info = {0};
    const Field options[] = {
        {"verify", .help = "Read and check every tile", .flag = &info.verify},
        {"preview", 0, "F.png", "Draw the pack in shaded relief", .string = &info.preview},
        {"json", .help = "Print one JSON object for each pack", .flag = &info.json},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, NULL}, error)) return false;
    if (arguments->count > 0) return show(arguments->values[0], &info, error);
    return info.preview ? error_usage(error, "--preview needs a PACK to draw: info PACK --preview F.png")
                        : show_installed(&info, error);
}

const Subcommand info_command = {
    "info", "[PACK]", "Describe a pack, by its path or its name, or all that are installed.", 0, 1, run};
