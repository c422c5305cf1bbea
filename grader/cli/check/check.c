/* loopgrade check: the author's test of a course. */
#include "cli/cli.h"

#include "base/layout.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/check/code.h"
#include "cli/check/opinion.h"
#include "cli/check/variants.h"
#include "cli/key_findings.h"
#include "cli/key_flags.h"
#include "cli/live_flags.h"
#include "intake/intake.h"

/* What was asked for. Borrows all its fields. */
typedef struct {
    const char *course, *only;
    LiveOptions live;
    Opinion opinion;
    const char *why_no_node; // NULL if the opinion has a Node
    const PastHandouts *past;
    gboolean strict, quiet, no_cache;
} Plan;

typedef struct {
    guint checked, run_on_node;
    guint findings[SEVERITIES];
    bool key_is_unsound; // a live run printed an order outside one
    bool lacks_sandbox;
    GHashTable *caught; // the ids of the misconceptions that some exercise tells apart
} Tally;

static void check_subject(const Plan *plan, const Subject *subject, const Response *reference,
                          Tally *tally) {
    const Exercise *exercise = subject->exercise;
    guint orders = rubric_legal_count(subject->rubric);
    findings_add_fact(subject->findings, "%u order%s", orders, plural(orders));
    if (LOOPGRADE_JAVASCRIPT && exercise->c_file && exercise->js_file) {
        findings_add_fact(subject->findings, "twins agree");
    }
    check_stability(subject);
    check_crashes(subject);
    if (reference) {
        check_reference(subject, reference);
    }
    check_teaching(subject, tally->caught);
    tally->key_is_unsound |= !check_live_runs(subject, plan->live);
    tally->run_on_node += plan->opinion.node && check_on_node(subject, &plan->opinion);
}

/* `reference` is NULL if no reference answer is expected. The caller owns the result. */
static Findings *examine(const Plan *plan, const KeyJob *job, const Response *reference,
                         Tally *tally) {
    Findings *findings = findings_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Rubric) rubric = NULL;
    if (job->exercise->settings->ask == ASK_CODE) {
        if (!check_code(job->exercise, plan->no_cache, findings, &error)) {
            findings_add(findings, SEVERITY_ERROR, "%s", error->message);
            tally->lacks_sandbox = true;
        }
    } else if (!job->key) {
        findings_add(findings, SEVERITY_ERROR, "%s", job->error->message);
    } else if (!job->key->complete) {
        findings_take(findings, SEVERITY_ERROR, incomplete_key_problem(job->key));
    } else if ((rubric = rubric_new(job->key, job->exercise->settings, &error))) {
        check_subject(plan, &(Subject){job->exercise, job->key, rubric, findings}, reference,
                      tally);
    } else {
        findings_add(findings, SEVERITY_ERROR, "%s", error->message);
    }
    if (job->exercise->settings->is_void) {
        findings_add(findings, SEVERITY_NOTE, "It is void: everyone gets the points.");
    }
    return findings;
}

static void report(const Plan *plan, const Findings *findings, const char *name, Tally *tally) {
    findings_print(findings, name, !plan->quiet);
    for (Severity severity = 0; severity < SEVERITIES; severity++) {
        tally->findings[severity] += findings->texts[severity]->len;
    }
}

static void print_note(const char *text) {
    const Palette *palette = terminal_palette(stdout);
    printf("%snote:%s ", palette->dim, palette->reset);
    print_wrapped(stdout, (int)strlen("note: "), text);
}

static void note_uncaught(GHashTable *caught) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (size_t i = 0; misconception_id(i); i++) {
        if (!g_hash_table_contains(caught, misconception_id(i))) {
            g_string_append_printf(ids, "%s%s", ids->len > 0 ? ", " : "", misconception_id(i));
        }
    }
    g_autofree char *text =
        ids->len > 0 ? g_strdup_printf("Misconceptions that no exercise catches: %s.", ids->str)
                     : g_strdup("Every misconception is caught by some exercise.");
    print_note(text);
}

/* An answer under a misspelt name is one that nothing checks. */
static void warn_of_strays(const Intake *reference, Tally *tally) {
    const GArray *strays = intake_strays(reference);
    if (strays->len == 0) {
        return;
    }
    g_autoptr(Findings) findings = findings_new();
    for (guint i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        findings_add(findings, SEVERITY_WARNING, "%s: %s", stray->source, stray->reason);
    }
    findings_print(findings, "solutions/reference", false);
    tally->findings[SEVERITY_WARNING] += strays->len;
}

static void print_opinion(const Plan *plan, const Tally *tally) {
    const Node *node = plan->opinion.node;
    g_autofree char *text =
        node ? g_strdup_printf("Real Node %d (%s) ran %u exercise%s.", node->version, node->program,
                               tally->run_on_node, plural(tally->run_on_node))
             : g_strdup_printf("Real Node was not used: %s", plan->why_no_node);
    print_wrapped(stdout, 0, text);
}

static Status print_verdict(const Plan *plan, const Tally *tally) {
    guint errors = tally->findings[SEVERITY_ERROR];
    guint warnings = tally->findings[SEVERITY_WARNING];
    bool failed = errors > 0 || (plan->strict && warnings > 0);
    const Palette *palette = terminal_palette(stdout);
    printf("%s%s%s:%s %u exercise%s", palette->bold, failed ? palette->red : palette->green,
           failed ? "Failed" : "Passed", palette->reset, tally->checked, plural(tally->checked));
    if (errors > 0) {
        printf(", %u error%s", errors, plural(errors));
    }
    if (warnings > 0) {
        printf(", %u warning%s%s", warnings, plural(warnings), plan->strict ? " (--strict)" : "");
    }
    puts(".");
    if (tally->key_is_unsound || tally->lacks_sandbox) {
        return STATUS_FAILED;
    }
    return failed ? STATUS_FOUND_PROBLEM : STATUS_DONE;
}

static void key_job_clear(void *data) {
    KeyJob *job = data;
    g_clear_pointer(&job->key, key_free);
    g_clear_error(&job->error);
}

static bool has_own_program(const Exercise *exercise) {
    return exercise->problem || exercise->c_file || exercise->js_file;
}

/* There may be hundreds, so only one with a fault gets a line of its own. */
static void check_variant(const Plan *plan, const KeyJob *job, Tally *tally) {
    g_autofree char *text = variant_reference(job->exercise);
    Response reference = {
        .text = text, .length = text ? strlen(text) : 0, .source = VARIANT_REFERENCE_FILE};
    g_autoptr(Findings) findings = examine(plan, job, text ? &reference : NULL, tally);
    if (findings->texts[SEVERITY_ERROR]->len + findings->texts[SEVERITY_WARNING]->len > 0) {
        g_autofree char *label = exercise_label(job->exercise->name, job->exercise->variant);
        report(plan, findings, label, tally);
    }
}

static void check_variants(const Plan *plan, const Exercise *exercise, int number, Tally *tally) {
    g_autoptr(GPtrArray) variants = exercise_open_dealt(exercise);
    g_autofree KeyJob *jobs = g_new0(KeyJob, variants->len);
    for (guint i = 0; i < variants->len; i++) {
        jobs[i].exercise = variants->pdata[i];
    }
    make_keys(jobs, variants->len, (KeyOptions){.teaching = true, .no_cache = plan->no_cache});
    g_autoptr(Findings) findings = findings_new();
    findings_add_fact(findings, "%u variant%s", variants->len, plural(variants->len));
    check_handed_out(plan->past, exercise, number, variants, findings);
    check_siblings(jobs, variants->len, findings);
    g_autofree char *label = g_strconcat(exercise->name, "/" VARIANTS_FOLDER, NULL);
    report(plan, findings, label, tally);
    for (guint i = 0; i < variants->len; i++) {
        check_variant(plan, &jobs[i], tally);
        key_job_clear(&jobs[i]);
    }
}

/* Of KeyJob: one for each exercise that the catalogue wants, if it has a program of its own. */
static GArray *make_wanted_keys(const GPtrArray *exercises, const Catalogue *catalogue,
                                bool no_cache) {
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(KeyJob));
    g_array_set_clear_func(jobs, key_job_clear);
    for (guint i = 0; i < exercises->len; i++) {
        if (catalogue_wants(catalogue, (int)i) && has_own_program(exercises->pdata[i])) {
            g_array_append_vals(jobs, &(KeyJob){.exercise = exercises->pdata[i]}, 1);
        }
    }
    make_keys((KeyJob *)jobs->data, jobs->len,
              (KeyOptions){.teaching = true, .no_cache = no_cache});
    return jobs;
}

/* `reference` may be NULL. */
static Status check_exercises(const Plan *plan, const GPtrArray *exercises,
                              const Catalogue *catalogue, Intake *reference) {
    g_autoptr(GArray) jobs = make_wanted_keys(exercises, catalogue, plan->no_cache);
    g_autoptr(GHashTable) caught = g_hash_table_new(g_str_hash, g_str_equal);
    Tally tally = {.caught = caught};
    const Submission *answers = reference ? intake_next(reference) : NULL;
    for (guint i = 0, job = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        if (!catalogue_wants(catalogue, (int)i)) {
            continue;
        }
        tally.checked++;
        if (has_own_program(exercise)) {
            g_autoptr(Findings) findings = examine(plan, &g_array_index(jobs, KeyJob, job++),
                                                   answers ? &answers->responses[i] : NULL, &tally);
            report(plan, findings, exercise->name, &tally);
        }
        if (exercise->variants && !exercise->problem) {
            check_variants(plan, exercise, (int)i, &tally);
        }
    }
    if (answers && !intake_next(reference)) {
        warn_of_strays(reference, &tally);
    }
    putchar('\n');
    if (!plan->quiet && !answers) {
        print_note("There are no reference answers in solutions/reference to check.");
    }
    if (!plan->quiet && !plan->only && tally.findings[SEVERITY_ERROR] == 0) {
        note_uncaught(caught);
    }
    print_opinion(plan, &tally);
    return print_verdict(plan, &tally);
}

static Status check_course(const Plan *plan) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) exercises = course_open(plan->course, &error);
    if (!exercises) {
        return command_fail(error);
    }
    g_autoptr(Catalogue) catalogue = catalogue_new();
    bool any_wanted = false;
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        bool wanted = exercise_is_selected(exercise->name, plan->only);
        catalogue_add(catalogue, exercise->name, exercise->settings->titles, wanted);
        if (exercise->settings->ask == ASK_CODE) {
            catalogue_ask_for_code(catalogue, (int)i);
        }
        any_wanted |= wanted;
    }
    g_autofree char *folder = g_build_filename(plan->course, "solutions", "reference", NULL);
    g_autoptr(Intake) reference = NULL;
    g_auto(PastHandouts) past = {0};
    if (!any_wanted) {
        problem(&error, "--only \"%s\" matches no exercise.", plan->only);
    } else if (past_handouts_read(&past, plan->course, catalogue, &error) &&
               g_file_test(folder, G_FILE_TEST_EXISTS)) {
        reference = intake_open_student(folder, catalogue, NULL, &error);
    }
    Plan whole = *plan;
    whole.past = &past;
    return error ? command_fail(error) : check_exercises(&whole, exercises, catalogue, reference);
}

/* NULL, with the reason in `lack`, if there is none to use. */
static Node *find_node(const char *path, const Opinion *opinion, GError **lack) {
    if (opinion->runs.runs == 0) {
        problem(lack, "--node-runs is 0.");
        return NULL;
    }
    return node_open(path ? path : "node", lack);
}

Status check_command(int argc, char **argv) {
    Plan plan = {0};
    g_autofree char *only = NULL;
    g_autofree char *node_path = NULL;
    g_autofree char *node_runs = NULL;
    g_autofree char *runs = NULL;
    g_autofree char *seed = NULL;
    const GOptionEntry options[] = {
        {"strict", 0, 0, G_OPTION_ARG_NONE, &plan.strict, "Fail on warnings too", NULL},
        {"node", 0, 0, G_OPTION_ARG_FILENAME, &node_path,
         "Compare with this Node (default: the PATH's)", "PATH"},
        {"node-runs", 0, 0, G_OPTION_ARG_STRING, &node_runs,
         "Make N runs on Node (default: 3; 20 with --node)", "N"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &only, "Check only the exercises that match",
         "GLOB,..."},
        {"quiet", 0, 0, G_OPTION_ARG_NONE, &plan.quiet, "Leave out the notes", NULL},
        LIVE_FLAG_ENTRIES(&runs, &seed),
        NO_CACHE_ENTRY(&plan.no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "[COURSE]",
        .max_operands = 1,
        .summary =
            "Tests a course: every exercise has a complete key, C and JavaScript twins agree,\n"
            "real Node prints nothing outside a key, and the answers in solutions/reference get\n"
            "full marks. COURSE is the folder that holds exercises/, and is . by default.",
        .description = "Examples:\n"
                       "  loopgrade check\n"
                       "  loopgrade check my-course --strict --node-runs 50",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }

    g_autoptr(GError) error = NULL;
    Opinion *opinion = &plan.opinion;
    *opinion = (Opinion){.was_asked_for = node_path || node_runs, .no_cache = plan.no_cache};
    if (!live_flags_read(runs, seed, &plan.live, &error) ||
        !live_flags_read_node_runs(node_runs, opinion->was_asked_for, &opinion->runs, &error)) {
        return command_fail(error);
    }
    g_autoptr(Node) node = find_node(node_path, opinion, &error);
    if (!node && opinion->was_asked_for && opinion->runs.runs > 0) {
        g_prefix_error(&error, "--node: ");
        return command_fail(error);
    }
    opinion->node = node;
    plan.why_no_node = node ? NULL : error->message;
    plan.course = argc > 1 ? argv[1] : ".";
    plan.only = only;
    return check_course(&plan);
}
