#include "planet/features.h"
#include "support/check.h"

static Features moon_features(void) {
    Error error;
    Body body;
    Features features = {0};
    assert_ok(body_load(&body, "moon", &error) && features_load(&features, &body, &error), &error);
    return features;
}

TEST(names_match_in_any_spelling) {
    Features features = moon_features();
    assert_near(features_find(&features, "TYCHO")->place.lat_deg, -43.3, 0.1);
    assert_near(features_find(&features, "copernicus")->diameter_m, 96e3, 1e3);
    assert_string_equal(features_find(&features, "Mosting-A")->name, "Mösting A");
    assert_string_equal(features_find(&features, "SCHRÖDINGER")->key, "schrodinger");
    assert_null(features_find(&features, "Atlantis"));
    assert_null(features_find(&features, ""));
    for (int i = 0; i < features.count; i += 97)
        assert_string_equal(features_find(&features, features.items[i].name)->key, features.items[i].key);
    features_free(&features);
}

TEST(places_have_names) {
    Features features = moon_features();
    const Vec3 apollo_11 = geo_direction((LatLon){0.674, 23.473}),
               in_plato = geo_direction((LatLon){51.2, -9.0});
    assert_string_equal(features_at(&features, apollo_11)->name, "Mare Tranquillitatis");
    const Vec3 apollo_17 = geo_direction((LatLon){20.1908, 30.7717}),
               massifs = geo_direction((LatLon){20.2, 31.6});
    assert_string_equal(features_at(&features, apollo_17)->name, "Taurus-Littrow Valley");
    assert_null(features_at(&features, massifs));
    assert_string_equal(features_at(&features, in_plato)->name, "Plato");
    features_free(&features);
}

TEST(text_reads_as_people_save_it) {
    Error error;
    Features features;
    assert_ok(features_parse(&features, "\xef\xbb\xbf# note\r\n\r\n Small ,CRATER, 1,350,2\r\nBig,sea,0,0,9",
                             "f", 1e6, &error),
              &error);
    assert_int_equal(features.count, 2);
    assert_string_equal(features.items[1].name, "Small");
    assert_near(features.items[1].place.lon_deg, -10, 0);
    features_free(&features);
    assert_false(features_parse(&features, "a,sea,0,0,1\r\nb,lake,0,0,1", "f", 1e6, &error));
    assert_contains(error.message, "f:2: 'lake' is not");
    assert_false(features_parse(&features, "a,sea,91,0,1", "f", 1e6, &error));
    assert_contains(error.message, "f:1: the latitude");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_match_in_any_spelling),
        cmocka_unit_test(places_have_names),
        cmocka_unit_test(text_reads_as_people_save_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
