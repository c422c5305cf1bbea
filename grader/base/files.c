#include "base/files.h"

#include <fnmatch.h>
#include <ftw.h>
#include <stdint.h>
#include <stdio.h>

static int compare_names(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char **folder_names(const char *folder, GError **error) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    if (!dir) {
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new();
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir)) {
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED) {
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool file_has_text(const char *path, const char *text) {
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    return size > 0 && memmem(g_mapped_file_get_contents(file), size, text, strlen(text));
}

char *file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return g_strdup("");
    }
    return g_strdup_printf("%ju,%jd,%jd.%ld;", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool is_litter(const char *name) {
    static const char *const PATTERNS[] = {
        ".DS_Store",  "._*",   "__MACOSX", "Thumbs.db", "desktop.ini", "*:Zone.Identifier",
        "*~",         "#*#",   ".#*",      ".*.sw?",    "~$*",         ".~lock.*",
        ".directory", ".git*", ".vscode",  ".idea",     ".cache",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PATTERNS); i++) {
        if (fnmatch(PATTERNS[i], name, FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}
