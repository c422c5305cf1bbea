#include "generate/labels.h"

#include <stdbool.h>
#include <string.h>

/* Letters alone can stand in any string, and no word has these. */
#define PLACEHOLDER_START "zq"
#define PLACEHOLDER_END "qz"

/* Short, and at least two slips of the keyboard apart. */
static const char *const WORDS[] = {
    "ant",   "bear",  "bison", "camel", "cat",   "clam",  "cobra", "cod",   "crab",  "crow",
    "deer",  "dingo", "dove",  "duck",  "eagle", "eel",   "elk",   "emu",   "finch", "fox",
    "frog",  "gecko", "goat",  "gull",  "hare",  "hawk",  "hen",   "heron", "hippo", "horse",
    "ibis",  "kiwi",  "koala", "lamb",  "lemur", "lion",  "llama", "lynx",  "mole",  "moose",
    "moth",  "newt",  "orca",  "otter", "owl",   "panda", "pony",  "puma",  "raven", "rhino",
    "robin", "seal",  "shark", "sheep", "sloth", "snail", "squid", "swan",  "tiger", "toad",
    "trout", "tuna",  "wasp",  "whale", "wolf",  "wren",  "yak",   "zebra",
};

char *placeholder_new(guint number) {
    return g_strdup_printf(PLACEHOLDER_START "%u" PLACEHOLDER_END, number);
}

const char *placeholder_find(const char *text, size_t length, guint *number, const char **end) {
    const char *limit = text + length;
    for (const char *at = text; (at = g_strstr_len(at, limit - at, PLACEHOLDER_START)); at++) {
        const char *digits = at + strlen(PLACEHOLDER_START);
        const char *after = digits + strspn(digits, G_CSET_DIGITS);
        if (after > digits && g_str_has_prefix(after, PLACEHOLDER_END)) {
            *number = (guint)g_ascii_strtoull(digits, NULL, 10);
            *end = after + strlen(PLACEHOLDER_END);
            return at;
        }
    }
    return NULL;
}

char *placeholders_fill(const char *text, const GPtrArray *labels) {
    GString *filled = g_string_new(NULL);
    const char *limit = strchr(text, '\0');
    guint number = 0;
    const char *end = NULL;
    for (const char *at = NULL;
         (at = placeholder_find(text, (size_t)(limit - text), &number, &end));) {
        bool is_ours = number < labels->len;
        g_string_append_len(filled, text, (is_ours ? at : end) - text);
        g_string_append(filled, is_ours ? labels->pdata[number] : "");
        text = end;
    }
    return g_string_free(g_string_append(filled, text), FALSE);
}

static double count_draws(guint words, guint count) {
    double draws = 1;
    for (guint i = 0; i < count; i++) {
        draws *= words - i;
    }
    return draws;
}

GPtrArray *label_pool_new(const char *source, guint count, double ways, GRand *random) {
    g_autofree char *lower = g_ascii_strdown(source, -1);
    GPtrArray *pool = g_ptr_array_new_with_free_func(g_free);
    for (guint round = 1; round == 1 || pool->len < count; round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
            g_autofree char *word =
                round == 1 ? g_strdup(WORDS[i]) : g_strdup_printf("%s%u", WORDS[i], round);
            if (!strstr(lower, word)) {
                g_ptr_array_add(pool, g_steal_pointer(&word));
            }
        }
    }
    label_pool_draw(pool, random);
    guint size = count;
    while (size < pool->len && count_draws(size, count) < ways) {
        size++;
    }
    g_ptr_array_set_size(pool, (int)size);
    return pool;
}

void label_pool_draw(GPtrArray *pool, GRand *random) {
    for (guint left = pool->len; left > 1; left--) {
        void **chosen = &pool->pdata[g_rand_int_range(random, 0, (int)left)];
        void *word = *chosen;
        *chosen = pool->pdata[left - 1];
        pool->pdata[left - 1] = word;
    }
}
