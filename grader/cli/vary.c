/* loopgrade vary: variants of an exercise, as folders that its author can read and edit. */
#include "cli/cli.h"

#include "base/problem.h"
#include "cli/generated.h"
#include "cli/key_findings.h"
#include "cli/key_flags.h"

#include <unistd.h>

static const OutputKind VARIANTS = {.name = "variants", .manner = OUTPUT_STARTER};

static bool check_room(const Exercise *exercise, const char *path, guint count, GError **error) {
    if (exercise->problem) {
        return problem(error, "%s", exercise->problem->message);
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return problem(error,
                       "%s is a single file, and variants need a folder. Name the exercise's "
                       "folder, with the program in it as exercise%s.",
                       path, strrchr(path, '.'));
    }
    if (exercise->variants && g_strv_length(exercise->variants) + count > MAX_VARIANTS) {
        return problem(error, "%s would pass the limit of %d variants. Ask for fewer.", path,
                       MAX_VARIANTS);
    }
    return true;
}

/* The caller owns the result. */
static Candidate *open_original(const Exercise *model, bool no_cache, GError **error) {
    g_autoptr(Key) key =
        make_key(model, (KeyOptions){.teaching = true, .no_cache = no_cache}, error);
    if (!key) {
        return NULL;
    }
    g_autofree char *flaw = key->complete ? fragile_key_warning(key) : incomplete_key_problem(key);
    if (flaw) {
        problem(error, "it cannot be varied until its own key is sound. %s", flaw);
        return NULL;
    }
    if (key_uses_file(key, VARIANTS_FOLDER) ||
        (!model->variant && !model->variants && source_names_file(key->source, VARIANTS_FOLDER))) {
        problem(error,
                "the program has a use of its own for \"" VARIANTS_FOLDER "\". Rename that.");
        return NULL;
    }
    return candidate_from(model, g_steal_pointer(&key), error);
}

/* Of Key: those of the variants that it has already. */
static GPtrArray *keys_of_variants(const Exercise *exercise, bool no_cache) {
    GPtrArray *keys = g_ptr_array_new_with_free_func((GDestroyNotify)key_free);
    g_autoptr(GPtrArray) variants =
        exercise->variants ? exercise_open_dealt(exercise) : g_ptr_array_new();
    g_autofree KeyJob *jobs = g_new0(KeyJob, variants->len);
    for (guint i = 0; i < variants->len; i++) {
        jobs[i].exercise = variants->pdata[i];
    }
    make_keys(jobs, variants->len, (KeyOptions){.teaching = true, .no_cache = no_cache});
    for (guint i = 0; i < variants->len; i++) {
        if (jobs[i].key) {
            g_ptr_array_add(keys, jobs[i].key);
        }
        g_clear_error(&jobs[i].error);
    }
    return keys;
}

static bool add_variants(const Exercise *exercise, const Exercise *model, VaryRequest request,
                         VariantWriter *writer, GError **error) {
    g_autoptr(Candidate) original = open_original(model, request.no_cache, error);
    if (!original) {
        return false;
    }
    g_autoptr(GPtrArray) rivals = keys_of_variants(exercise, request.no_cache);
    request.rivals = rivals;
    g_autofree char *folder = g_build_filename(exercise->folder, VARIANTS_FOLDER, NULL);
    Output *output = output_new(folder, &VARIANTS, error);
    *writer = (VariantWriter){.output = output, .taken = exercise->variants};
    bool is_done = output && variants_write(writer, "", original, request, error) &&
                   output_commit(output, error);
    output_free(output);
    rmdir(folder); // if it has stayed empty
    return is_done;
}

/* The model is the variant that was named, or the exercise's own program, or its first variant. */
static bool vary_exercise(const char *path, VaryRequest request, VariantWriter *writer,
                          GError **error) {
    g_autoptr(Exercise) named = exercise_open(path);
    g_autofree char *above = g_build_filename(named->folder, "..", "..", NULL);
    g_autoptr(Exercise) owner = named->variant ? exercise_open(above) : NULL;
    const Exercise *exercise = owner ? owner : named;
    if (!check_room(exercise, path, request.count, error)) {
        return false;
    }
    bool has_only_variants = named->variants && !named->c_file && !named->js_file;
    g_autoptr(Exercise) first =
        has_only_variants ? exercise_open_variant(named, named->variants[0]) : NULL;
    if (!add_variants(exercise, first ? first : named, request, writer, error)) {
        g_prefix_error(error, "%s: ", exercise->name);
        return false;
    }
    return true;
}

Status vary_command(int argc, char **argv) {
    g_autofree char *count = NULL;
    g_autofree char *seed = NULL;
    gboolean no_cache = false;
    const GOptionEntry options[] = {
        {"count", 0, 0, G_OPTION_ARG_STRING, &count, "Write N more variants", "N"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, "Another number gives others (default: 1)", "S"},
        NO_CACHE_ENTRY(&no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "EXERCISE --count N",
        .min_operands = 1,
        .max_operands = 1,
        .summary =
            "Writes variants of an exercise into its variants/, with neutral labels and with\n"
            "independent statements in another order. Each has as many orders and lines as\n"
            "the original, and tells the same misconceptions apart. No two share an order.",
        .description = "Variants that are there already stay as they are.\n\n"
                       "Example:\n"
                       "  loopgrade vary exercises/12-two-queues --count 30",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    g_autoptr(GError) error = NULL;
    VaryRequest request = {.no_cache = no_cache};
    VariantWriter writer = {0};
    bool is_done = (count || problem(&error, "say how many variants, as in --count 30.")) &&
                   vary_request_read(&request, count, seed, &error) &&
                   vary_exercise(argv[1], request, &writer, &error);
    return is_done ? variants_report(&writer) : command_fail(error);
}
