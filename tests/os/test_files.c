#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/image.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "os/process.h"
#include "support/check.h"

static void assert_holds(const char *path, const char *text) {
    Error error;
    char *read = files_read(path, 100, NULL, &error);
    assert_ok(read, &error);
    assert_string_equal(read, text);
    free(read);
}

static void assert_new_string(char *text, const char *expected) {
    assert_string_equal(text, expected);
    free(text);
}

TEST(reading_stops_at_the_limit) {
    Error error;
    size_t size;
    assert_ok(files_replace("five", "12345", 5, &error), &error);
    free(files_read("five", 5, &size, &error));
    assert_int_equal(size, 5);
    assert_null(files_read("five", 4, NULL, &error));
    assert_contains(error.message, "five: larger than the limit of 4 bytes");
    assert_null(files_read("/dev/zero", 1 << 20, NULL, &error));
    assert_null(files_read(".", 5, NULL, &error));
    assert_contains(error.message, "Is a directory");
}

TEST(a_failed_write_keeps_the_old_file) {
    Error error;
    assert_ok(files_replace("kept", "old", 3, &error), &error);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    const bool written = files_replace("kept", "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_contains(error.message, "kept: File too large");
    assert_holds("kept", "old");
}

TEST(replacing_keeps_links_and_permissions) {
    Error error;
    assert_ok(files_replace("private", "old", 3, &error), &error);
    assert_int_equal(chmod("private", 0600) | symlink("private", "link"), 0);
    assert_ok(files_replace("link", "new", 3, &error), &error);
    assert_holds("private", "new");
    struct stat status;
    stat("private", &status);
    assert_int_equal(status.st_mode & 0777, 0600);
    unlink("link");
}

TEST(a_folder_lists_in_order_without_hidden_files) {
    Error error;
    FileList list;
    const char *names[] = {"a/b/2.TXT", "a/b/1.txt", "a/b/.3.txt", "a/b/4.png"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_ok(files_make_parents(names[i], &error) && files_replace(names[i], "", 0, &error), &error);
    assert_ok(files_list("a/b", ".txt", &list, &error), &error);
    assert_int_equal(list.count, 2);
    assert_string_equal(list.paths[0], "a/b/1.txt");
    files_list_free(&list);
    assert_ok(files_list("missing", "", &list, &error), &error);
    assert_int_equal(list.count, 0);
}

TEST(a_lock_has_one_holder) {
    Error error;
    bool held;
    File *first = file_lock("lock", &held, &error);
    assert_null(file_lock("lock", &held, &error));
    assert_true(held);
    file_close(first);
    File *second = file_lock("lock", &held, &error);
    assert_non_null(second);
    file_close(second);
}

TEST(paths_split_and_follow_xdg) {
    assert_new_string(paths_stem("a.b/c.d.e"), "c.d");
    assert_new_string(paths_folder("/c"), "/");
    assert_new_string(paths_folder("c"), ".");
    assert_string_equal(paths_extension("a.b/.c"), "");
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_new_string(paths_user_data("x"), "/data/moonhaul/x");
    setenv("XDG_CONFIG_HOME", "", 1);
    setenv("HOME", "/home/me", 1);
    assert_new_string(paths_config("x"), "/home/me/.config/moonhaul/x");
}

TEST(a_png_comes_back_and_write_errors_show) {
    Error error;
    Image image = {0};
    const uint32_t pixels[] = {0x00102030, 0xffa0b0c0};
    assert_ok(image_write_png("two.png", pixels, 2, 1, &error) && image_load(&image, "two.png", 3, &error),
              &error);
    assert_memory_equal(image.bytes, "\x10\x20\x30\xa0\xb0\xc0", 6);
    free(image.bytes);
    assert_false(image_write_png("missing/two.png", pixels, 2, 1, &error));
    assert_contains(error.message, "missing/two.png: No such file");
}

TEST(a_process_reports_its_progress_and_its_failure) {
    Error error;
    Process *process = process_start(
        (const char *[]){"/bin/sh", "-c", "echo 'Work: 42% (0:01 left)' >&2; printf cause; exit 1", NULL},
        &error);
    assert_ok(process, &error);
    while (process_poll(process)->state == PROCESS_RUNNING) clock_sleep_s(0.001);
    assert_int_equal(process_poll(process)->state, PROCESS_FAILED);
    assert_near(process_poll(process)->share, 0.42, 1e-9);
    assert_string_equal(process_poll(process)->line, "cause");
    process_destroy(process);
    assert_null(process_start((const char *[]){"/no/such/program", NULL}, &error));
    assert_contains(error.message, "/no/such/program: No such file");
}

int main(void) {
    Error error;
    if (!files_make_parents("scratch/files/", &error) || chdir("scratch/files") != 0) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_stops_at_the_limit),
        cmocka_unit_test(a_failed_write_keeps_the_old_file),
        cmocka_unit_test(replacing_keeps_links_and_permissions),
        cmocka_unit_test(a_folder_lists_in_order_without_hidden_files),
        cmocka_unit_test(a_lock_has_one_holder),
        cmocka_unit_test(paths_split_and_follow_xdg),
        cmocka_unit_test(a_png_comes_back_and_write_errors_show),
        cmocka_unit_test(a_process_reports_its_progress_and_its_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
