#include "io/algorithms.h"
#include "loop/chance.h"
#include "loop/state.h"

#include <inttypes.h>
#include <zlib.h>

/* What Node takes on an ordinary machine, for a round of PBKDF2 that gives `size` bytes. */
typedef struct {
    const char *name, *alias;
    size_t size;
    int round_ns;
} Digest;

static const Digest DIGESTS[] = {
    {"md5", "md5", 16, 340},        {"sha1", "sha-1", 20, 200},     {"sha224", "sha-224", 28, 200},
    {"sha256", "sha-256", 32, 200}, {"sha384", "sha-384", 48, 480}, {"sha512", "sha-512", 64, 480},
};

enum { SCRYPT_STEP_NS = 340, HASHED_BYTE_NS = 1, ZLIB_BYTE_NS = 10 };
/* A fast machine takes a quarter of that, and a slow one with too few cores ten times as long. */
enum { FASTER = 4, SLOWER = 10 };
enum { ZLIB_CHUNK = 16384 }; // Node makes a trip for each that it fills

static const Digest *find_digest(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(DIGESTS); i++) {
        if (g_ascii_strcasecmp(name, DIGESTS[i].name) == 0 ||
            g_ascii_strcasecmp(name, DIGESTS[i].alias) == 0) {
            return &DIGESTS[i];
        }
    }
    return NULL;
}

const char *digest_named(const char *name) {
    const Digest *digest = find_digest(name);
    return digest ? digest->name : NULL;
}

static bool is_zlib(const Computation *work) {
    return work->kind == COMPUTE_DEFLATE || work->kind == COMPUTE_INFLATE;
}

static bool is_cipher(const Computation *work) {
    return work->kind == COMPUTE_ENCRYPT || work->kind == COMPUTE_DECRYPT;
}

/* Time */

static double usual_ns(const Computation *work, size_t result_size) {
    if (work->kind == COMPUTE_PBKDF2) {
        const Digest *digest = find_digest(work->digest);
        size_t blocks = (work->size + digest->size - 1) / digest->size;
        return (double)work->rounds * (double)blocks * digest->round_ns;
    }
    if (work->kind == COMPUTE_SCRYPT) {
        return (double)work->rounds * (double)work->block_size * (double)work->lanes *
               SCRYPT_STEP_NS;
    }
    return (double)(MAX(work->input.size, result_size) - work->done) *
           (is_zlib(work) ? ZLIB_BYTE_NS : HASHED_BYTE_NS);
}

/* Zero for work that the lag covers. */
static Duration duration_of(const Computation *work, size_t result_size) {
    enum { QUICK_MS = 1 };
    double ms = usual_ns(work, result_size) / 1e6;
    double faster = is_zlib(work) ? FASTER * FASTER : FASTER; // it depends on the data too
    return ms * SLOWER <= QUICK_MS ? (Duration){0}
                                   : (Duration){(int)(ms / faster), (int)(ms * SLOWER)};
}

/* Results */

/* The caller owns it. */
static GBytes *arguments_of(const Computation *work, bool padded) {
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "%d %s %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %zu %d %d %d %zu:", work->kind,
        work->digest ? work->digest : "", work->rounds, work->block_size, work->lanes,
        work->most_memory, work->size, work->window_bits, work->level, padded, work->input.size);
    g_string_append_len(text, (const char *)work->input.bytes, (gssize)work->input.size);
    g_string_append_len(text, (const char *)work->salt.bytes, (gssize)work->salt.size);
    return g_string_free_to_bytes(text);
}

/* Arguments that first appear when other random numbers are tried depend on those. The result is
 * then as good as random too, and any function of the arguments will do. */
static Product stand_in(const Computation *work, GBytes *arguments) {
    Computation cheap = {
        .kind = COMPUTE_PBKDF2, .digest = "sha256", .rounds = 1, .size = work->size};
    cheap.input.bytes = g_bytes_get_data(arguments, &cheap.input.size);
    return digest_product(&cheap);
}

/* Every schedule asks again, so the slow ones are kept for the life of the process. */
static const Product *remembered(Runtime *runtime, const Computation *work) {
    static GHashTable *products;
    if (!products) {
        products = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    }
    // Node's zlib finds other matches than the system's, and others again on another processor.
    bool padded = work->kind == COMPUTE_DEFLATE && runtime_either(runtime, false, true);
    g_autoptr(GBytes) arguments = arguments_of(work, padded);
    Product *known = g_hash_table_lookup(products, arguments);
    if (!known) {
        known = g_new(Product, 1);
        *known = is_zlib(work)                    ? zlib_product(work, padded)
                 : runtime->run->chance.draw != 0 ? stand_in(work, arguments)
                                                  : digest_product(work);
        g_hash_table_insert(products, g_steal_pointer(&arguments), known);
    }
    return known;
}

static Computed copy_of(const Product *product) {
    size_t size = product->bytes->len;
    const char *bytes = size > 0 ? (const char *)product->bytes->data : "";
    return (Computed){(uint8_t *)heap_copy(bytes, size), size, product->failure, product->status,
                      product->has_surplus};
}

/* The first few bytes are drawn, and the rest follow from them. */
static Computed random_bytes(Runtime *runtime, size_t size) {
    enum { DRAWN = 8 };
    uint8_t *bytes = heap_alloc0(size + 1);
    uint64_t state = 0;
    for (size_t i = 0; i < size; i++) {
        double number = i < DRAWN ? runtime_random(runtime) : 0;
        state = hash_add(state, (uint64_t)(number * 0x1p53) + 1);
        bytes[i] = i < DRAWN ? (uint8_t)(number * 256) : (uint8_t)(state >> 32);
    }
    return (Computed){.bytes = bytes, .size = size};
}

static void expect_affordable(const Computation *work, size_t result_size) {
    enum { MOST_SECONDS = 10 };
    if (MAX(work->input.size, result_size) > MOST_COMPUTED_MIB << 20) {
        refuse("crypto or zlib works on over %d MiB at once. Use less", MOST_COMPUTED_MIB);
    }
    if (usual_ns(work, result_size) > MOST_SECONDS * 1e9) {
        refuse("one hash would take over %d seconds. Use fewer rounds", MOST_SECONDS);
    }
}

static Computed compute(Runtime *runtime, const Computation *work) {
    expect_affordable(work, work->size);
    if (work->kind == COMPUTE_RANDOM) {
        return random_bytes(runtime, work->size);
    }
    if (work->kind == COMPUTE_HASH || work->kind == COMPUTE_HMAC || is_cipher(work)) {
        Product product = is_cipher(work) ? cipher_product(work) : digest_product(work);
        Computed result = copy_of(&product);
        g_byte_array_unref(product.bytes);
        return result;
    }
    const Product *product = remembered(runtime, work);
    expect_affordable(work, product->bytes->len);
    return copy_of(product);
}

Computed compute_now(Runtime *runtime, const Computation *computation) {
    Computed result = compute(runtime, computation);
    Duration duration = duration_of(computation, result.size);
    if (duration.most_ms > 0) {
        runtime_work_between(runtime, duration.least_ms, duration.most_ms);
    } else { // many such calls add up
        runtime_count(runtime, EFFORT_BYTE, (int64_t)usual_ns(computation, result.size) * 2);
    }
    return result;
}

/* zlib makes one for the input and one to finish, unless the input is plainly bad. */
static int trips_for(const Computation *work, const Computed *result) {
    int last = !result->failure || result->status == Z_BUF_ERROR;
    return is_zlib(work) && !work->is_piece ? 1 + (int)(result->size / ZLIB_CHUNK) + last : 1;
}

static void start(Runtime *runtime, Callback done, TaskOrigin origin) {
    if (!wrong_rule_takes(runtime, done, origin)) {
        pool_start(runtime, ".", done, origin);
    }
}

void compute_start(Runtime *runtime, const Computation *computation, const char *call,
                   Computed *result, Callback done) {
    *result = compute(runtime, computation);
    start(runtime, done,
          (TaskOrigin){.kind = TASK_IO,
                       .call = call,
                       .trips = trips_for(computation, result),
                       .duration = duration_of(computation, result->size)});
}

void lookup_start(Runtime *runtime, Callback done) {
    start(runtime, done,
          (TaskOrigin){.kind = TASK_IO, .call = "lookup", .trips = 1, .gives_way = true});
}
