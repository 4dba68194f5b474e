#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/image.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "os/process.h"
#include "os/system.h"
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
    if (!HOST_IS_WINDOWS) assert_null(files_read("/dev/zero", 1 << 20, NULL, &error));
    assert_null(files_read(".", 5, NULL, &error));
    assert_contains(error.message, "Is a directory");
}

TEST(a_failed_write_keeps_the_old_file) {
    Error error;
    assert_ok(files_replace("kept", "old", 3, &error), &error);
    host_limit_file_size(4);
    const bool written = files_replace("kept", "much longer", 11, &error);
    host_lift_limits();
    assert_false(written);
    assert_contains(error.message, "kept: File too large");
    assert_holds("kept", "old");
}

#ifndef _WIN32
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
#endif

static int count_entries(const char *folder) {
    SCOPED_LIST FileList names = {0};
    assert_true(system_list(folder, &names));
    return names.count - 2; /* "." and ".." */
}

TEST(a_file_in_use_is_replaced_and_its_reader_keeps_the_old_one) {
    Error error;
    assert_ok(files_make_parents("use/", &error) && files_replace("use/file", "old", 3, &error), &error);
    File *reader = file_open("use/file", &error);
    assert_ok(files_replace("use/file", "newer", 5, &error), &error);
    char bytes[8] = "";
    assert_int_equal(file_read_at(reader, bytes, sizeof bytes, 0), 3);
    assert_int_equal(file_read_at(reader, bytes, sizeof bytes, 3), 0);
    assert_string_equal(bytes, "old");
    file_close(reader);
    assert_holds("use/file", "newer");
    assert_int_equal(count_entries("use"), 1);
}

TEST(a_staged_file_is_there_only_once_it_is_published) {
    Error error;
    assert_ok(files_make_parents("staged/", &error), &error);
    for (int published = 0; published < 2; published++) {
        File *file = file_stage("staged/file", &error);
        FILE *stream = fopen(file_staged_path(file), "wb"); /* as a library would */
        assert_true(stream && fputs("a\nb", stream) >= 0 && fclose(stream) == 0);
        assert_true(!published || file_publish(file, &error));
        file_close(file);
        assert_int_equal(count_entries("staged"), published);
    }
    assert_holds("staged/file", "a\nb");
}

TEST(a_name_may_be_in_any_script_and_a_path_long) {
    Error error;
    SCOPED char *folder = memory_format("Été à 月 🌙/%0150d/%0150d", 1, 2),
                *path = memory_format("%s/Луна.txt", folder);
    assert_ok(files_make_parents(path, &error) && files_replace(path, "\r\n\x1a\n", 4, &error), &error);
    assert_holds(path, "\r\n\x1a\n");
    SCOPED_LIST FileList list = {0};
    assert_true(files_list(folder, ".txt", &list, &error) && list.count == 1);
    assert_string_equal(list.paths[0], path);
    SCOPED char *real = paths_real(path);
    assert_true(paths_is_absolute(real) && strstr(real, path));
    assert_false(files_check_distinct(real, path, &error));
    assert_true(files_replace("月.txt", "", 0, &error) && remove("月.txt") == 0); /* stdio agrees */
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
    SCOPED char *config = paths_config("x");
    assert_contains(config, HOST_IS_WINDOWS ? "/AppData/Roaming/moonhaul/x" : "/home/me/.config/moonhaul/x");
    assert_new_string(paths_folder("C:\\a"), HOST_IS_WINDOWS ? "C:\\" : ".");
    assert_string_equal(paths_name("a/b\\c"), HOST_IS_WINDOWS ? "c" : "b\\c");
    assert_true(paths_is_absolute("C:/a") == HOST_IS_WINDOWS &&
                paths_is_plain_name("Aux.save") != HOST_IS_WINDOWS);
    assert_true(paths_is_plain_name("auxiliary") && !paths_is_plain_name(".a") &&
                !paths_is_plain_name("a/b"));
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

static Process *start_self(const char *task, const char *text) {
    Error error;
    SCOPED char *self = host_own_path();
    Process *process = process_start((const char *[]){self, task, text, NULL}, &error);
    assert_ok(process, &error);
    return process;
}

static int act_as_child(const char *task, const char *text) {
    console_set_up();
    if (!strcmp(task, "stage")) file_write_at(file_stage(text, &(Error){0}), "half", 4, 0);
    fputs("Work: 42% (0:01 left)\n", stderr);
    if (!strcmp(task, "stage")) clock_sleep_s(100);
    fputs(text, stdout);
    return 1;
}

TEST(a_kill_leaves_nothing_of_a_staged_file) {
    Error error;
    assert_ok(files_make_parents("killed/", &error), &error);
    Process *process = start_self("stage", "killed/file");
    while (process_poll(process)->state == PROCESS_RUNNING && process_poll(process)->share == 0)
        clock_sleep_s(0.001);
    assert_int_equal(process_poll(process)->state, PROCESS_RUNNING);
    process_destroy(process);
    assert_int_equal(count_entries("killed"), 0);
}

TEST(a_process_gets_its_arguments_and_reports_its_progress_and_its_failure) {
    Error error;
    static const char CAUSE[] = "é 月 * \"a\\\" b\\c %PATH% \\\\";
    const ProcessReport report = host_await(start_self("fail", CAUSE));
    assert_int_equal(report.state, PROCESS_FAILED);
    assert_near(report.share, 0.42, 1e-9);
    assert_string_equal(report.line, CAUSE);
    assert_null(process_start((const char *[]){"/no/such/program", NULL}, &error));
    assert_contains(error.message, "/no/such/program: No such file");
}

int main(int argc, char **argv) {
    if (argc > 2) return act_as_child(argv[1], argv[2]);
    Error error;
    host_remove_tree("scratch/files");
    if (!files_make_parents("scratch/files/", &error) || chdir("scratch/files") != 0) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_stops_at_the_limit),
        cmocka_unit_test(a_failed_write_keeps_the_old_file),
#ifndef _WIN32
        cmocka_unit_test(replacing_keeps_links_and_permissions),
#endif
        cmocka_unit_test(a_file_in_use_is_replaced_and_its_reader_keeps_the_old_one),
        cmocka_unit_test(a_staged_file_is_there_only_once_it_is_published),
        cmocka_unit_test(a_name_may_be_in_any_script_and_a_path_long),
        cmocka_unit_test(a_folder_lists_in_order_without_hidden_files),
        cmocka_unit_test(a_lock_has_one_holder),
        cmocka_unit_test(paths_split_and_follow_xdg),
        cmocka_unit_test(a_png_comes_back_and_write_errors_show),
        cmocka_unit_test(a_kill_leaves_nothing_of_a_staged_file),
        cmocka_unit_test(a_process_gets_its_arguments_and_reports_its_progress_and_its_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
