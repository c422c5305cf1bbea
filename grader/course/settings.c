#include "course/settings.h"

#include "base/problem.h"
#include "base/spelling.h"
#include "course/localized.h"
#include "key/key.h"

enum { MAX_POINTS = 1000000 };

static const char *const ASK_NAMES[] = {
    [ASK_ONE] = "one", [ASK_ALL] = "all", [ASK_WHICH] = "which", [ASK_CODE] = "code"};

const char *ask_name(Ask ask) {
    return ASK_NAMES[ask];
}

static GPtrArray *line_lists_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

Settings *settings_new(void) {
    Settings *settings = g_rc_box_new(Settings);
    *settings = (Settings){
        .texts = cJSON_CreateObject(),
        .points = 1,
        .partial_credit = 0.5,
        .ask = ASK_ONE,
        .also_accept = line_lists_new(),
        .lag_ms = DEFAULT_LAG_MS,
        .node_version = DEFAULT_NODE_VERSION,
    };
    return settings;
}

Settings *settings_share(Settings *settings) {
    return g_rc_box_acquire(settings);
}

static void settings_clear(void *data) {
    Settings *settings = data;
    cJSON_Delete(settings->texts);
    g_strfreev(settings->titles);
    g_clear_pointer(&settings->required, g_ptr_array_unref);
    g_clear_pointer(&settings->choices, g_ptr_array_unref);
    g_ptr_array_unref(settings->also_accept);
}

void settings_free(Settings *settings) {
    if (settings) {
        g_rc_box_release_full(settings, settings_clear);
    }
}

static bool is_between(const cJSON *value, double least, double most) {
    return cJSON_IsNumber(value) && value->valuedouble >= least && value->valuedouble <= most;
}

static bool is_whole(const cJSON *value) {
    return cJSON_IsNumber(value) && value->valuedouble == value->valueint;
}

static const char *keep_text(const cJSON *value, Settings *settings) {
    if (!localized_is_valid(value)) {
        return NULL;
    }
    cJSON *copy = cJSON_Duplicate(value, true);
    cJSON_AddItemToObject(settings->texts, value->string, copy);
    return localized_text(copy);
}

static bool read_orders(const cJSON *value, GPtrArray *orders) {
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, value) {
        char **lines = json_to_strings(order);
        if (!lines) {
            return false;
        }
        g_ptr_array_add(orders, lines);
    }
    return cJSON_IsArray(value);
}

static bool read_title(const cJSON *value, Settings *settings) {
    settings->title = keep_text(value, settings);
    settings->titles = settings->title ? localized_texts(value) : NULL;
    return settings->title;
}

static bool read_question(const cJSON *value, Settings *settings) {
    settings->question = keep_text(value, settings);
    return settings->question;
}

static bool read_explanation(const cJSON *value, Settings *settings) {
    settings->explanation = keep_text(value, settings);
    return settings->explanation;
}

static bool read_points(const cJSON *value, Settings *settings) {
    settings->points = value->valuedouble;
    return is_between(value, 0, MAX_POINTS);
}

static bool read_ask(const cJSON *value, Settings *settings) {
    const char *ask = cJSON_IsString(value) ? value->valuestring : "";
    for (Ask each = 0; each < G_N_ELEMENTS(ASK_NAMES); each++) {
        if (g_ascii_strcasecmp(ask, ASK_NAMES[each]) == 0) {
            settings->ask = each;
            return true;
        }
    }
    return false;
}

static bool read_choices(const cJSON *value, Settings *settings) {
    settings->choices = line_lists_new();
    return read_orders(value, settings->choices) && settings->choices->len > 1 &&
           settings->choices->len <= MAX_CHOICES;
}

static bool read_required(const cJSON *value, Settings *settings) {
    settings->required = line_lists_new();
    return read_orders(value, settings->required) && settings->required->len > 0;
}

static bool read_partial_credit(const cJSON *value, Settings *settings) {
    settings->partial_credit = value->valuedouble;
    return is_between(value, 0, 1);
}

static bool read_also_accept(const cJSON *value, Settings *settings) {
    return read_orders(value, settings->also_accept);
}

static bool read_void(const cJSON *value, Settings *settings) {
    settings->is_void = cJSON_IsTrue(value);
    return cJSON_IsBool(value);
}

static bool read_never_ends(const cJSON *value, Settings *settings) {
    settings->never_ends = cJSON_IsTrue(value);
    return cJSON_IsBool(value);
}

static bool read_lag(const cJSON *value, Settings *settings) {
    settings->lag_ms = value->valueint;
    return is_whole(value) && is_between(value, 0, MAX_LAG_MS);
}

void settings_set_versions(Settings *settings, NodeVersions versions) {
    settings->node_version = node_versions_oldest(versions);
    settings->other_versions = versions & ~node_versions_of(settings->node_version);
    settings->names_node_version = true;
}

static bool read_node_version(const cJSON *value, Settings *settings) {
    NodeVersions versions = cJSON_IsArray(value) ? node_versions_from_json(value)
                            : is_whole(value)    ? node_versions_of(value->valueint)
                                                 : 0;
    if (versions) {
        settings_set_versions(settings, versions);
    }
    return versions != 0;
}

typedef struct {
    const char *name;
    bool (*read)(const cJSON *value, Settings *settings); // false if the value is not `expected`
    const char *expected;
} Field;

#define TEXT "text in double quotes, or one for each language: {\"en\": \"...\", \"vi\": \"...\"}"
#define ORDERS "orders, each a list of quoted lines, such as [[\"a\", \"b\"], [\"b\", \"a\"]]"

static const Field FIELDS[] = {
    {"title", read_title, TEXT},
    {"question", read_question, TEXT},
    {"explanation", read_explanation, TEXT},
    {"points", read_points, "a number from 0 to 1000000, without quotes"},
    {"ask", read_ask, "\"one\", \"all\", \"which\" or \"code\""},
    {"choices", read_choices, "a list of 2 to 9 " ORDERS},
    {"required", read_required, "a list of one or more " ORDERS},
    {"partial_credit", read_partial_credit, "a number from 0 to 1, without quotes"},
    {"also_accept", read_also_accept, "a list of " ORDERS},
    {"void", read_void, "true or false, without quotes"},
    {"never_ends", read_never_ends, "true or false, without quotes"},
    {"lag_ms", read_lag, "a whole number from 0 to 10000, without quotes"},
    {"node_version", read_node_version,
     NODE_VERSION_NAMES ", without quotes, or a list such as [22, 24]"},
};

static bool refuse_unknown_field(const char *name, const char *file, GError **error) {
    const char *names[G_N_ELEMENTS(FIELDS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        names[i] = FIELDS[i].name;
    }
    const char *nearest = nearest_name(name, names);
    if (nearest) {
        return problem(error, "%s: unknown field \"%s\". Did you mean \"%s\"?", file, name,
                       nearest);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return problem(error, "%s: unknown field \"%s\". The fields are: %s.", file, name, list);
}

static bool read_field(const cJSON *value, Settings *settings, const char *file, GError **error) {
    for (const Field *field = FIELDS; field < FIELDS + G_N_ELEMENTS(FIELDS); field++) {
        if (g_str_equal(field->name, value->string)) {
            return field->read(value, settings) ||
                   problem(error, "%s: \"%s\" must be %s.", file, field->name, field->expected);
        }
    }
    return refuse_unknown_field(value->string, file, error);
}

static bool read_fields(const cJSON *json, Settings *settings, const char *file, GError **error) {
    if (!cJSON_IsObject(json)) {
        return problem(error, "%s: the settings must be an object, such as {\"points\": 2}.", file);
    }
    const cJSON *value = NULL;
    cJSON_ArrayForEach(value, json) {
        if (json_field(json, value->string) != value) {
            return problem(error, "%s: \"%s\" is given twice. Keep one.", file, value->string);
        }
        if (!read_field(value, settings, file, error)) {
            return false;
        }
    }
    if (settings->choices && settings->ask != ASK_WHICH) {
        return problem(error, "%s: \"choices\" needs \"ask\": \"which\" beside it.", file);
    }
    if (settings->required && settings->ask != ASK_ALL) {
        return problem(error, "%s: \"required\" needs \"ask\": \"all\" beside it.", file);
    }
    if (settings->ask == ASK_CODE && (settings->also_accept->len > 0 || settings->never_ends)) {
        return problem(
            error,
            "%s: \"also_accept\" and \"never_ends\" do not go with code. To accept more, "
            "have the scenario print less, or give an override.",
            file);
    }
    return true;
}

Settings *settings_from_json(const cJSON *json, const char *file, GError **error) {
    g_autoptr(Settings) settings = settings_new();
    return read_fields(json, settings, file, error) ? g_steal_pointer(&settings) : NULL;
}

Settings *settings_of_variant(const Settings *shared, const cJSON *own, const char *file,
                              GError **error) {
    static const char *const OWN_FIELDS[] = {"question",    "explanation", "required",
                                             "also_accept", "choices",     NULL};
    if (!cJSON_IsObject(own)) {
        return settings_from_json(own, file, error);
    }
    g_autoptr(cJSON) json = settings_to_json(shared);
    const cJSON *value = NULL;
    cJSON_ArrayForEach(value, own) {
        if (!g_strv_contains(OWN_FIELDS, value->string)) {
            problem(error,
                    "%s: a variant may have only its own \"question\", \"explanation\", "
                    "\"required\", \"choices\" and \"also_accept\". Move \"%s\" to the exercise's "
                    "file.",
                    file, value->string);
            return NULL;
        }
        cJSON_DeleteItemFromObjectCaseSensitive(json, value->string);
    }
    cJSON_ArrayForEach(value, own) {
        cJSON_AddItemToObject(json, value->string, cJSON_Duplicate(value, true));
    }
    return settings_from_json(json, file, error);
}

Settings *settings_with_choices(const Settings *settings, const cJSON *choices, const char *file,
                                GError **error) {
    if (settings->choices) {
        problem(error, "%s: exercise.json has \"choices\" too. Keep one.", file);
        return NULL;
    }
    g_autoptr(cJSON) json = settings_to_json(settings);
    cJSON_AddItemToObject(json, "choices", cJSON_Duplicate(choices, true));
    return settings_from_json(json, file, error);
}

static void write_orders(cJSON *json, const char *name, const GPtrArray *orders) {
    if (orders && orders->len > 0) {
        cJSON *array = cJSON_AddArrayToObject(json, name);
        for (guint i = 0; i < orders->len; i++) {
            cJSON_AddItemToArray(array, json_from_strings(orders->pdata[i]));
        }
    }
}

cJSON *settings_to_json(const Settings *settings) {
    cJSON *json = cJSON_Duplicate(settings->texts, true);
    cJSON_AddNumberToObject(json, "points", settings->points);
    cJSON_AddStringToObject(json, "ask", ask_name(settings->ask));
    write_orders(json, "choices", settings->choices);
    write_orders(json, "required", settings->required);
    cJSON_AddNumberToObject(json, "partial_credit", settings->partial_credit);
    write_orders(json, "also_accept", settings->also_accept);
    cJSON_AddBoolToObject(json, "void", settings->is_void);
    cJSON_AddNumberToObject(json, "lag_ms", settings->lag_ms);
    if (settings->never_ends) {
        cJSON_AddTrueToObject(json, "never_ends");
    }
    if (settings->other_versions) {
        node_versions_add_to(json, "node_version", settings_versions(settings));
    } else if (settings->names_node_version) {
        cJSON_AddNumberToObject(json, "node_version", settings->node_version);
    }
    return json;
}
