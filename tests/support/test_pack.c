#include "support/test_pack.h"

#include "math/exact.h"
#include "support/check.h"
#include "terrain/build/build.h"

typedef struct {
    TestField *field;
    const void *context;
    Vec3 centre;
    double least_cosine;
} Disc;

static bool sample_disc(void *context, int worker, GridRect rect, float *values, Error *error) {
    (void)worker, (void)error;
    const Disc *disc = context;
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            const Vec3 direction =
                cube_sample_direction(rect.face, rect.level, (double)(rect.x + x), (double)(rect.y + y));
            const bool inside = vec3_dot(direction, disc->centre) >= disc->least_cosine;
            *values++ = inside ? (float)disc->field(direction, disc->context) : NAN;
        }
    return true;
}

static GeoBounds bounds_of_disc(Vec3 centre, double radius_rad) {
    const LatLon place = geo_lat_lon(centre);
    const double south = place.lat_deg - degrees(radius_rad), north = place.lat_deg + degrees(radius_rad);
    const double spread =
        south <= -90 || north >= 90
            ? 180
            : degrees(exact_asin(exact_sin(radius_rad) / exact_cos(radians(place.lat_deg))));
    return (GeoBounds){place.lon_deg - spread, fmax(south, -90), place.lon_deg + spread, fmin(north, 90)};
}

void test_pack_write(const char *path, const TestPack *spec) {
    const PackWorld world = spec->body ? pack_world_of(spec->body) : (PackWorld){"moon", 1737400};
    const double radius_rad = spec->radius_m / world.radius_m;
    TestField *const fields[LAYER_COUNT] = {spec->height, spec->albedo};
    Disc discs[LAYER_COUNT];
    SheetSpec sheets[LAYER_COUNT];
    int count = 0;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!fields[layer]) continue;
        discs[layer] = (Disc){fields[layer], spec->context, vec3_unit(spec->centre),
                              radius_rad > 0 ? exact_cos(radius_rad) : -2};
        sheets[count++] = (SheetSpec){
            .info = {layer, pack_level_for(spec->resolution_m, world.radius_m), spec->resolution_m,
                     radius_rad > 0 ? bounds_of_disc(spec->centre, radius_rad) : GEO_WHOLE, "a test"},
            .sample = sample_disc,
            .context = &discs[layer]};
    }
    Pool *pool = pool_create(0);
    Error error;
    const bool ok = pack_build(path, &world, sheets, count, pool, NULL, &error);
    pool_destroy(pool);
    assert_ok(ok, &error);
}
