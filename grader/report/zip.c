#include "report/zip.h"

#include "base/problem.h"
#include "intake/libraries.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

struct Zip {
    struct archive *archive;
    FILE *stream; // NULL while the zip is being freed
    GError *error;
};

static void check(Zip *zip, bool succeeded) {
    if (!succeeded && !zip->error) {
        problem(&zip->error, "cannot make the zip: %s.", ARCHIVE(error_string)(zip->archive));
    }
}

/* Freeing an unfinished archive writes its end, when the stream may be closed already. */
static la_ssize_t write_block(struct archive *archive, void *data, const void *bytes,
                              size_t length) {
    const Zip *zip = data;
    if (zip->stream && fwrite(bytes, 1, length, zip->stream) != length) {
        ARCHIVE(set_error)(archive, errno, "%s", g_strerror(errno));
        return -1;
    }
    return (la_ssize_t)length;
}

Zip *zip_new(FILE *stream) {
    Zip *zip = g_new(Zip, 1);
    *zip = (Zip){.archive = ARCHIVE(write_new)(), .stream = stream};
    ARCHIVE(write_set_format_zip)(zip->archive);
    ARCHIVE(write_set_options)(zip->archive, "zip:compression-level=1");
    ARCHIVE(write_set_bytes_in_last_block)(zip->archive, 1);
    check(zip, ARCHIVE(write_open)(zip->archive, zip, NULL, write_block, NULL) == ARCHIVE_OK);
    return zip;
}

void zip_free(Zip *zip) {
    if (zip) {
        zip->stream = NULL;
        ARCHIVE(write_free)(zip->archive);
        g_clear_error(&zip->error);
        g_free(zip);
    }
}

void zip_add(Zip *zip, const char *name, int mode, const char *bytes, size_t length) {
    enum { YEAR_2000 = 946684800 };
    if (zip->error) {
        return;
    }
    struct archive_entry *entry = ARCHIVE(entry_new)();
    ARCHIVE(entry_set_pathname)(entry, name);
    ARCHIVE(entry_set_mode)(entry, AE_IFREG | (mode_t)mode);
    ARCHIVE(entry_set_size)(entry, (la_int64_t)length);
    ARCHIVE(entry_set_mtime)(entry, YEAR_2000, 0);
    check(zip, ARCHIVE(write_header)(zip->archive, entry) == ARCHIVE_OK &&
                   ARCHIVE(write_data)(zip->archive, bytes, length) == (la_ssize_t)length);
    ARCHIVE(entry_free)(entry);
}

void zip_add_text(Zip *zip, const char *name, int mode, const char *text) {
    zip_add(zip, name, mode, text, strlen(text));
}

void zip_add_file(Zip *zip, const char *name, int mode, const char *path) {
    g_autoptr(GMappedFile) file = zip->error ? NULL : g_mapped_file_new(path, FALSE, &zip->error);
    if (file) {
        zip_add(zip, name, mode, g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    }
}

bool zip_finish(Zip *zip, GError **error) {
    check(zip, zip->error || ARCHIVE(write_close)(zip->archive) == ARCHIVE_OK);
    return !zip->error || problem(error, "%s", zip->error->message);
}
