#include "io/algorithms.h"

#include "base/lazy.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#define ZLIB_CONST
#include <zlib.h>

/* Loading OpenSSL takes longer than making most keys. */
#define CRYPTO(function) LAZY(LIBCRYPTO_SONAME, function)

static bool run_digest(const Computation *work, GByteArray *out) {
    const EVP_MD *digest = work->digest ? CRYPTO(EVP_get_digestbyname)(work->digest) : NULL;
    Bytes input = work->input;
    Bytes salt = work->salt;
    g_byte_array_set_size(out, MAX((guint)work->size, EVP_MAX_MD_SIZE));
    unsigned size = (unsigned)work->size;
    bool done = false;
    if (work->kind == COMPUTE_HASH) {
        done = CRYPTO(EVP_Digest)(input.bytes, input.size, out->data, &size, digest, NULL);
    } else if (work->kind == COMPUTE_HMAC) {
        done = CRYPTO(HMAC)(digest, salt.bytes, (int)salt.size, input.bytes, input.size, out->data,
                            &size);
    } else if (work->kind == COMPUTE_PBKDF2) {
        done = CRYPTO(PKCS5_PBKDF2_HMAC)((const char *)input.bytes, (int)input.size, salt.bytes,
                                         (int)salt.size, (int)work->rounds, digest, (int)size,
                                         out->data);
    } else {
        done = CRYPTO(EVP_PBE_scrypt)((const char *)input.bytes, input.size, salt.bytes, salt.size,
                                      (uint64_t)work->rounds, (uint64_t)work->block_size,
                                      (uint64_t)work->lanes, (uint64_t)work->most_memory, out->data,
                                      size);
    }
    g_byte_array_set_size(out, size);
    return done;
}

Product digest_product(const Computation *computation) {
    Product product = {.bytes = g_byte_array_new()};
    product.failure = run_digest(computation, product.bytes) ? NULL : "invalid parameters";
    return product;
}

enum { GCM_TAG_SIZE = 16 };

static bool run_cipher(EVP_CIPHER_CTX *context, const Computation *work, GByteArray *out) {
    bool encrypts = work->kind == COMPUTE_ENCRYPT;
    bool has_tag = g_str_has_suffix(work->cipher, "-gcm");
    int size = 0;
    int last = 0;
    CRYPTO(EVP_CipherInit_ex)
    (context, CRYPTO(EVP_get_cipherbyname)(work->cipher), NULL, NULL, NULL, encrypts);
    if (has_tag) {
        CRYPTO(EVP_CIPHER_CTX_ctrl)(context, EVP_CTRL_AEAD_SET_IVLEN, (int)work->iv.size, NULL);
    }
    bool done =
        CRYPTO(EVP_CipherInit_ex)(context, NULL, NULL, work->salt.bytes, work->iv.bytes, encrypts);
    if (done && work->tag.size > 0) {
        CRYPTO(EVP_CIPHER_CTX_ctrl)
        (context, EVP_CTRL_AEAD_SET_TAG, (int)work->tag.size, (void *)work->tag.bytes);
    }
    if (done && work->vouched.size > 0) {
        CRYPTO(EVP_CipherUpdate)
        (context, NULL, &last, work->vouched.bytes, (int)work->vouched.size);
        last = 0;
    }
    g_byte_array_set_size(out, (guint)work->input.size + EVP_MAX_BLOCK_LENGTH + GCM_TAG_SIZE);
    done = done &&
           CRYPTO(EVP_CipherUpdate)(context, out->data, &size, work->input.bytes,
                                    (int)work->input.size) &&
           (work->is_piece || CRYPTO(EVP_CipherFinal_ex)(context, out->data + size, &last));
    size += last;
    if (done && has_tag && encrypts && !work->is_piece) {
        CRYPTO(EVP_CIPHER_CTX_ctrl)(context, EVP_CTRL_AEAD_GET_TAG, GCM_TAG_SIZE, out->data + size);
        size += GCM_TAG_SIZE;
    }
    g_byte_array_set_size(out, (guint)size);
    return done;
}

Product cipher_product(const Computation *computation) {
    Product product = {.bytes = g_byte_array_new()};
    EVP_CIPHER_CTX *context = CRYPTO(EVP_CIPHER_CTX_new)();
    product.failure = run_cipher(context, computation, product.bytes) ? NULL : "bad decrypt";
    CRYPTO(EVP_CIPHER_CTX_free)(context);
    return product;
}

static int pump(z_stream *stream, int (*step)(z_stream *, int), int flush, GByteArray *out) {
    uint8_t piece[16384];
    int status = Z_OK;
    do {
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        status = step(stream, flush);
        g_byte_array_append(out, piece, (guint)sizeof piece - stream->avail_out);
    } while (stream->avail_out == 0 && status != Z_STREAM_END &&
             out->len <= MOST_COMPUTED_MIB << 20);
    return status;
}

static void compress_all(const Computation *work, bool padded, GByteArray *out) {
    enum { MEMORY_LEVEL = 8 };
    z_stream stream = {0};
    deflateInit2(&stream, work->level, Z_DEFLATED, work->window_bits, MEMORY_LEVEL,
                 Z_DEFAULT_STRATEGY);
    if (padded) { // two empty blocks, of which the first ends on a byte and the second does not
        pump(&stream, deflate, Z_SYNC_FLUSH, out);
        deflatePrime(&stream, 10, 2);
    }
    stream.next_in = work->input.bytes;
    stream.avail_in = (uInt)work->input.size;
    pump(&stream, deflate, Z_FINISH, out);
    deflateEnd(&stream);
}

/* As in Node, a gzip file may have several members. */
static void expand_all(const Computation *work, Product *product) {
    z_stream stream = {.next_in = work->input.bytes, .avail_in = (uInt)work->input.size};
    bool is_gzip = work->window_bits > MAX_WBITS && stream.avail_in > 0 && *stream.next_in == 0x1f;
    inflateInit2(&stream, work->window_bits);
    int status = pump(&stream, inflate, Z_FINISH, product->bytes);
    while (is_gzip && status == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in != 0) {
        inflateReset(&stream);
        status = pump(&stream, inflate, Z_FINISH, product->bytes);
    }
    product->has_surplus = status == Z_STREAM_END && stream.avail_in > 0;
    if (status != Z_STREAM_END) {
        product->status = status;
        product->failure = stream.msg ? stream.msg : "unexpected end of file";
    }
    inflateEnd(&stream);
}

Product zlib_product(const Computation *computation, bool padded) {
    Product product = {.bytes = g_byte_array_new()};
    if (computation->kind == COMPUTE_DEFLATE) {
        compress_all(computation, padded, product.bytes);
    } else {
        expand_all(computation, &product);
    }
    return product;
}
