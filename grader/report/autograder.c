#include "report/autograder.h"

#include "intake/libraries.h"
#include "report/zip.h"

#include <link.h>
#include <string.h>
#include <sys/auxv.h>

extern const char report_autograder_setup_sh[], report_autograder_run_sh[];

static int add_library(struct dl_phdr_info *library, size_t size G_GNUC_UNUSED, void *zip) {
    const char *base_name = strrchr(library->dlpi_name, '/');
    if (base_name) { // else it is the program itself, or the kernel's vDSO
        g_autofree char *name = library->dlpi_addr == getauxval(AT_BASE)
                                    ? g_strdup("program/loader")
                                    : g_strconcat("program/lib", base_name, NULL);
        zip_add_file(zip, name, ZIP_EXECUTABLE, library->dlpi_name);
    }
    return 0;
}

bool autograder_write(FILE *stream, const char *keys, const char *options, GError **error) {
    lazy_load(LIBXML2_SONAME); // the zip gets only the libraries that are loaded
    if (strstr(keys, "\"ask\":\"code\"")) {
        lazy_load(LIBCRYPTO_SONAME); // students' code may hash
    }
    g_autoptr(Zip) zip = zip_new(stream);
    zip_add_text(zip, "setup.sh", ZIP_EXECUTABLE, report_autograder_setup_sh);
    zip_add_text(zip, "run_autograder", ZIP_EXECUTABLE, report_autograder_run_sh);
    zip_add_text(zip, "options.txt", ZIP_PLAIN, options);
    zip_add_text(zip, "keys.json", ZIP_PLAIN, keys);
    zip_add_file(zip, "program/loopgrade", ZIP_EXECUTABLE, "/proc/self/exe");
    dl_iterate_phdr(add_library, zip);
    return zip_finish(zip, error);
}
