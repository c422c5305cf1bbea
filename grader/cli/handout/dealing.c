#include "cli/handout/dealing.h"

#include "base/problem.h"
#include "base/terminal.h"
#include "cli/handout/deal_file.h"
#include "report/text.h"

struct Dealing {
    Ledger *ledger;
    Deal *deal; // the one of the ledger's that grows
    Digests *digests;
    GArray *recipients;
    GArray *cards;        // of Card: those that are new
    GHashTable *variants; // from a label to the Exercise, for those that someone has
};

static void recipient_clear(void *recipient) {
    g_free(((Recipient *)recipient)->folder);
}

Dealing *dealing_open(Ledger *ledger, DealKind kind, GError **error) {
    g_autoptr(Dealing) dealing = g_new(Dealing, 1);
    *dealing = (Dealing){
        .ledger = ledger,
        .deal = ledger->deals[kind],
        .digests = digests_read(ledger->course, error),
        .recipients = g_array_new(FALSE, FALSE, sizeof(Recipient)),
        .cards = g_array_new(FALSE, FALSE, sizeof(Card)),
        .variants =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)exercise_free),
    };
    g_array_set_clear_func(dealing->recipients, recipient_clear);
    return dealing->digests ? g_steal_pointer(&dealing) : NULL;
}

void dealing_free(Dealing *dealing) {
    if (dealing) {
        g_hash_table_unref(dealing->variants);
        g_array_unref(dealing->cards);
        g_array_unref(dealing->recipients);
        g_clear_pointer(&dealing->digests, g_hash_table_unref);
        g_free(dealing);
    }
}

const GArray *dealing_recipients(const Dealing *dealing) {
    return dealing->recipients;
}

/* The id itself where every system allows that, so that the folder can come back as the work. */
static char *folder_for(const char *id) {
    static Pattern plain = TEXT_PATTERN(
        "^(?!print\\.html$)[\\pL\\pN](?:[\\pL\\pM\\pN ,.'@_+-]{0,60}[\\pL\\pM\\pN])?$");
    return pattern_matches(&plain, id) ? g_strdup(id) : student_file_name(&(Identity){.id = id});
}

/* The roster may know a student by another id than last time. */
static Hand *hand_of_student(Deal *deal, const char *const *ids, const char *email) {
    for (const char *const *id = ids; *id; id++) {
        Hand *hand = deal_find(deal, *id);
        if (hand) {
            return hand;
        }
    }
    bool is_own = email && g_strv_contains(ids + 1, email);
    return deal_add_hand(deal, ids[0], is_own ? email : NULL);
}

bool dealing_add_students(Dealing *dealing, const Roster *roster, GError **error) {
    g_autoptr(GHashTable) all_ids = roster_ids(roster);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < roster->members->len; i++) {
        const Identity *who = &g_array_index(roster->members, Identity, i);
        const char *const *ids = roster_ids_of(all_ids, who);
        Hand *hand = *ids ? hand_of_student(dealing->deal, ids, who->email) : NULL;
        if (!hand || !g_hash_table_add(taken, hand)) {
            return problem(error,
                           "%s, row %d: \"%s\" does not tell this student from the others. Give "
                           "each student an id or an e-mail address of their own.",
                           roster->sheet->path, who->roster_row + 1, who->id);
        }
        Recipient recipient = {hand->holder, who->name, folder_for(hand->holder), hand};
        g_array_append_val(dealing->recipients, recipient);
    }
    return true;
}

void dealing_add_papers(Dealing *dealing, int count) {
    for (int i = 0; i < count; i++) {
        Hand *hand = deal_add_hand(dealing->deal, column_letters(i).text, NULL);
        Recipient recipient = {hand->holder, NULL, g_strdup(column_letters(i).text), hand};
        g_array_append_val(dealing->recipients, recipient);
    }
}

static const Exercise *open_variant(Dealing *dealing, const Exercise *exercise, const char *name) {
    g_autofree char *label = exercise_label(exercise->name, name);
    Exercise *variant = g_hash_table_lookup(dealing->variants, label);
    if (!variant) {
        variant = exercise_open_variant(exercise, name);
        g_hash_table_insert(dealing->variants, g_steal_pointer(&label), variant);
    }
    return variant;
}

/* A place in the queue for variants. It is as good as random, and the same on every machine. */
typedef struct {
    char *lot;
    Hand *hand;
} Place;

static void place_clear(void *place) {
    g_free(((Place *)place)->lot);
}

static int compare_places(const void *left, const void *right) {
    return strcmp(((const Place *)left)->lot, ((const Place *)right)->lot);
}

/* Of Place. Each exercise has an order of its own, so two who share one variant seldom share the
 * next. */
static GArray *draw_lots(const Dealing *dealing, guint exercise) {
    GArray *queue = g_array_new(FALSE, FALSE, sizeof(Place));
    g_array_set_clear_func(queue, place_clear);
    for (guint i = 0; i < dealing->recipients->len; i++) {
        Hand *hand = g_array_index(dealing->recipients, Recipient, i).hand;
        if (!hand->variants[exercise]) {
            g_autofree char *seed = g_strconcat(
                catalogue_name(dealing->ledger->catalogue, (int)exercise), "/", hand->holder, NULL);
            Place place = {g_compute_checksum_for_string(G_CHECKSUM_SHA256, seed, -1), hand};
            g_array_append_val(queue, place);
        }
    }
    g_array_sort(queue, compare_places);
    return queue;
}

/* Of guint: the indexes of the variants whose answers no practice page has shown. */
static GArray *list_unpublished(const Ledger *ledger, const Exercise *exercise) {
    GArray *stock = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; exercise->variants[i]; i++) {
        if (!ledger_is_published(ledger, exercise->name, exercise->variants[i])) {
            g_array_append_val(stock, i);
        }
    }
    return stock;
}

static guint least_dealt(const GArray *stock, const guint *counts) {
    guint least = g_array_index(stock, guint, 0);
    for (guint i = 1; i < stock->len; i++) {
        guint each = g_array_index(stock, guint, i);
        least = counts[each] < counts[least] ? each : least;
    }
    return least;
}

static bool has_all_dealt(const Dealing *dealing, guint index, GError **error) {
    const Exercise *exercise = dealing->ledger->exercises->pdata[index];
    const char *const *names = (const char *const *)exercise->variants;
    for (guint i = 0; i < dealing->recipients->len; i++) {
        const Recipient *recipient = &g_array_index(dealing->recipients, Recipient, i);
        const char *name = recipient->hand->variants[index];
        if (name && !(names && g_strv_contains(names, name))) {
            return problem(error,
                           "%s gives %s the variant %s of %s, which is not in the course. Put its "
                           "folder back, or delete its rows to deal others.",
                           deal_file_name(dealing->deal->kind), recipient->id, name,
                           exercise->name);
        }
    }
    return true;
}

static bool take_digest(Dealing *dealing, const Exercise *variant, bool is_binding,
                        GError **error) {
    if (variant->problem) {
        return problem(error, "%s", variant->problem->message);
    }
    if (is_binding && variant_has_changed(dealing->digests, variant)) {
        return problem(error, "%s: " CHANGED_SINCE_HANDOUT, variant->folder);
    }
    digests_renew(dealing->digests, variant);
    return true;
}

/* Such as homework by the roster, and then an exam on papers. */
static void warn_of_two_deals(const Dealing *dealing, guint index) {
    const Deal *other =
        dealing->ledger->deals[dealing->deal->kind == TO_PAPERS ? TO_STUDENTS : TO_PAPERS];
    for (guint i = 0; i < other->hands->len; i++) {
        if (((const Hand *)other->hands->pdata[i])->variants[index]) {
            terminal_message(
                "warning",
                "%s is dealt in %s too. `grade` withholds a mark where a student's "
                "paper and assigned.csv disagree: move away the file that is done with.",
                catalogue_name(other->catalogue, (int)index), deal_file_name(other->kind));
            return;
        }
    }
}

bool dealing_deal(Dealing *dealing, guint index, bool renew, GError **error) {
    const Exercise *exercise = dealing->ledger->exercises->pdata[index];
    char *const *names = exercise->variants;
    if (!names) {
        return has_all_dealt(dealing, index, error);
    }
    guint count = g_strv_length(exercise->variants);
    g_autofree guint *holders = ledger_count_holders(dealing->ledger, index);
    g_autofree guint *counts = deal_count_variants(dealing->deal, (int)index, names);
    if (!has_all_dealt(dealing, index, error)) {
        return false;
    }
    warn_of_two_deals(dealing, index);
    g_autoptr(GArray) queue = draw_lots(dealing, index);
    g_autoptr(GArray) stock = list_unpublished(dealing->ledger, exercise);
    if (queue->len > 0 && stock->len == 0) {
        return problem(error,
                       "every variant of %s is on a practice page, with its answers. Add others "
                       "with `loopgrade vary`; or, if no student has seen that page, delete their "
                       "lines from " PUBLISHED_FILE ".",
                       exercise->name);
    }
    if (queue->len > 0 && stock->len < count) {
        terminal_message("note", "%s: dealing from the %u of its %u variants that are not in %s.",
                         exercise->name, stock->len, count, PUBLISHED_FILE);
    }
    for (guint i = 0; i < queue->len; i++) {
        Card card = {g_array_index(queue, Place, i).hand, (int)index};
        guint least = least_dealt(stock, counts);
        counts[least]++;
        deal_give(dealing->deal, card.hand, card.exercise, names[least]);
        g_array_append_val(dealing->cards, card);
    }
    for (guint i = 0; i < count; i++) {
        bool is_binding = holders[i] > 0 && !renew;
        if (counts[i] > 0 &&
            !take_digest(dealing, open_variant(dealing, exercise, names[i]), is_binding, error)) {
            return false;
        }
    }
    return true;
}

const Exercise *dealing_share(const Dealing *dealing, const Recipient *recipient, guint index) {
    const Exercise *exercise = dealing->ledger->exercises->pdata[index];
    g_autofree char *label = exercise_label(exercise->name, recipient->hand->variants[index]);
    return exercise->variants ? g_hash_table_lookup(dealing->variants, label) : exercise;
}

bool dealing_record(const Dealing *dealing, GError **error) {
    if (!dealing_has_variants(dealing)) {
        return true;
    }
    g_autofree char *path =
        course_path(dealing->ledger->course, deal_file_name(dealing->deal->kind));
    return digests_write(dealing->digests, dealing->ledger->course, error) &&
           (dealing->cards->len == 0 ||
            deal_file_extend(dealing->deal, dealing->cards, path, error));
}

bool dealing_has_variants(const Dealing *dealing) {
    return g_hash_table_size(dealing->variants) > 0;
}
