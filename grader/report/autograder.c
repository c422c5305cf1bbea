#include "report/autograder.h"

#include "base/problem.h"
#include "intake/libraries.h"

#include <archive.h>
#include <archive_entry.h>
#include <link.h>
#include <sys/auxv.h>

extern const char report_autograder_setup_sh[], report_autograder_run_sh[];

enum { PLAIN = 0644, EXECUTABLE = 0755 };

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, ARCHIVE(write_free))
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, ARCHIVE(entry_free))

typedef struct {
    Archive *archive;
    GError **error;
} Zip;

static bool check(const Zip *zip, bool succeeded) {
    return succeeded ||
           problem(zip->error, "cannot make the zip: %s.", ARCHIVE(error_string)(zip->archive));
}

static bool add_bytes(const Zip *zip, const char *name, mode_t mode, const char *bytes,
                      size_t length) {
    enum { YEAR_2000 = 946684800 }; // a fixed date, so that equal inputs give an equal zip
    g_autoptr(ArchiveEntry) entry = ARCHIVE(entry_new)();
    ARCHIVE(entry_set_pathname)(entry, name);
    ARCHIVE(entry_set_mode)(entry, AE_IFREG | mode);
    ARCHIVE(entry_set_size)(entry, (la_int64_t)length);
    ARCHIVE(entry_set_mtime)(entry, YEAR_2000, 0);
    return check(zip, ARCHIVE(write_header)(zip->archive, entry) == ARCHIVE_OK &&
                          ARCHIVE(write_data)(zip->archive, bytes, length) == (la_ssize_t)length);
}

static bool add_text(const Zip *zip, const char *name, mode_t mode, const char *text) {
    return add_bytes(zip, name, mode, text, strlen(text));
}

static bool add_binary(const Zip *zip, const char *name, const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, zip->error);
    return file && add_bytes(zip, name, EXECUTABLE, g_mapped_file_get_contents(file),
                             g_mapped_file_get_length(file));
}

/* Returns non-zero after a failure, which ends the iteration. */
static int add_library(struct dl_phdr_info *library, size_t size G_GNUC_UNUSED, void *zip) {
    const char *base_name = strrchr(library->dlpi_name, '/');
    if (!base_name) { // the program itself, or the kernel's vDSO
        return 0;
    }
    g_autofree char *name = library->dlpi_addr == getauxval(AT_BASE)
                                ? g_strdup("program/loader")
                                : g_strconcat("program/lib", base_name, NULL);
    return !add_binary(zip, name, library->dlpi_name);
}

bool autograder_write(FILE *stream, const char *keys, const char *options, GError **error) {
    lazy_load(LIBXML2_SONAME); // the zip gets only the libraries that are loaded
    g_autoptr(Archive) archive = ARCHIVE(write_new)();
    Zip zip = {archive, error};
    ARCHIVE(write_set_format_zip)(archive);
    ARCHIVE(write_set_options)(archive, "zip:compression-level=1");
    ARCHIVE(write_set_bytes_in_last_block)(archive, 1);
    return check(&zip, ARCHIVE(write_open_FILE)(archive, stream) == ARCHIVE_OK) &&
           add_text(&zip, "setup.sh", EXECUTABLE, report_autograder_setup_sh) &&
           add_text(&zip, "run_autograder", EXECUTABLE, report_autograder_run_sh) &&
           add_text(&zip, "options.txt", PLAIN, options) &&
           add_text(&zip, "keys.json", PLAIN, keys) &&
           add_binary(&zip, "program/loopgrade", "/proc/self/exe") &&
           dl_iterate_phdr(add_library, &zip) == 0 &&
           check(&zip, ARCHIVE(write_close)(archive) == ARCHIVE_OK);
}
