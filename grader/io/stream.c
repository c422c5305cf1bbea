#include "io/stream.h"

#include <string.h>

typedef enum { UNTOUCHED, FLOWING, PAUSED } Flow;

typedef struct Chunk {
    struct Chunk *next;
    char *bytes;
    size_t size;
} Chunk;

struct Stream {
    Runtime *runtime;
    StreamListener listener;
    FileCall call, closing; // `call` opens, then reads

    Flow flow;
    Chunk *held; // read while the stream was not flowing; oldest first
    size_t held_size;

    bool settled; // the opening is over, for better or worse
    bool opened, wanted, reading, at_end, end_emitted;
    bool destroyed, failed, failed_by_itself, closed;
    bool resume_queued, read_ahead_queued;
};

static void on_tick(Stream *stream, Outcome (*step)(void *stream)) {
    runtime_next_tick(stream->runtime, (Callback){.run = step, .data = stream});
}

static void start_trip(Stream *stream, FileCall *call, FileOperation operation,
                       Outcome (*done)(void *stream)) {
    call->operation = operation;
    file_call_start(stream->runtime, call, (Callback){.run = done, .data = stream});
}

static Outcome emit(Stream *stream, StreamEvent event) {
    return stream->listener.emit(stream->listener.data, event, NULL, 0);
}

/* Frees `bytes`. */
static Outcome emit_data(Stream *stream, char *bytes, size_t size) {
    Outcome outcome = stream->listener.emit(stream->listener.data, STREAM_DATA, bytes, size);
    heap_free(bytes);
    return outcome;
}

/* Closing */

static Outcome emit_close(void *data) {
    Stream *stream = data;
    if (stream->failed && emit(stream, STREAM_ERROR) == THREW) {
        return THREW;
    }
    stream->closed = true;
    return emit(stream, STREAM_CLOSE);
}

static Outcome on_closed(void *stream) {
    on_tick(stream, emit_close);
    return RETURNED;
}

static void close_file(Stream *stream) {
    if (stream->opened) {
        stream->closing.descriptor = stream->call.descriptor;
        start_trip(stream, &stream->closing, FILE_CLOSE, on_closed);
    } else {
        on_closed(stream);
    }
}

void stream_destroy(Stream *stream, bool failed) {
    if (stream->destroyed) {
        return;
    }
    stream->destroyed = true;
    stream->failed = failed;
    if (stream->settled && !stream->reading) { // else the trip in flight closes it on its return
        close_file(stream);
    }
}

/* Closes the stream if the last trip failed or the program gave up meanwhile, and says so. */
static bool closes_after_trip(Stream *stream) {
    if (!stream->call.error && !stream->destroyed) {
        return false;
    }
    if (stream->call.error && !stream->failed) {
        stream->failed = stream->failed_by_itself = true;
    }
    stream->destroyed = true;
    close_file(stream);
    return true;
}

/* Reading */

static Outcome on_read(void *data);

static void read_if_room(Stream *stream) {
    stream->wanted = true;
    if (stream->settled && !stream->reading && !stream->at_end && !stream->destroyed &&
        stream->held_size < stream->call.size) {
        stream->reading = true;
        start_trip(stream, &stream->call, FILE_READ_PART, on_read);
    }
}

static Outcome read_ahead(void *data) {
    Stream *stream = data;
    stream->read_ahead_queued = false;
    read_if_room(stream);
    return RETURNED;
}

static void queue_read_ahead(Stream *stream) {
    if (!stream->read_ahead_queued) {
        stream->read_ahead_queued = true;
        on_tick(stream, read_ahead);
    }
}

static Outcome emit_end(void *data) {
    Stream *stream = data;
    if (stream->failed || stream->closed || stream->end_emitted) {
        return RETURNED;
    }
    stream->end_emitted = true;
    if (emit(stream, STREAM_END) == THREW) {
        return THREW;
    }
    stream_destroy(stream, false);
    return RETURNED;
}

static void ask_for_more(Stream *stream) {
    if (stream->at_end && !stream->held) {
        on_tick(stream, emit_end);
    } else {
        read_if_room(stream);
    }
}

static Outcome emit_held(void *data) {
    Stream *stream = data;
    while (stream->flow == FLOWING && stream->held && !stream->closed) {
        Chunk chunk = *stream->held;
        heap_free(stream->held);
        stream->held = chunk.next;
        stream->held_size -= chunk.size;
        ask_for_more(stream);
        if (emit_data(stream, chunk.bytes, chunk.size) == THREW) {
            return THREW;
        }
    }
    return RETURNED;
}

static void hold(Stream *stream, char *bytes, size_t size) {
    Chunk **last = &stream->held;
    while (*last) { // at most two are held
        last = &(*last)->next;
    }
    *last = heap_new(Chunk);
    **last = (Chunk){.bytes = bytes, .size = size};
    stream->held_size += size;
    on_tick(stream, emit_held);
}

static Outcome on_read(void *data) {
    Stream *stream = data;
    char *bytes = g_steal_pointer(&stream->call.result);
    size_t size = stream->call.result_size;
    stream->reading = false;
    if (closes_after_trip(stream)) {
        heap_free(bytes);
        return RETURNED;
    }
    if (size == 0) {
        heap_free(bytes);
        stream->at_end = true;
        if (stream->flow == FLOWING && !stream->held) {
            on_tick(stream, emit_end);
        }
        return emit_held(stream);
    }
    stream->call.offset += (int64_t)size;
    if (stream->flow != FLOWING || stream->held) {
        hold(stream, bytes, size);
    } else if (emit_data(stream, bytes, size) == THREW) {
        return THREW;
    }
    queue_read_ahead(stream);
    return RETURNED;
}

static Outcome start_flowing(void *data) {
    Stream *stream = data;
    stream->resume_queued = false;
    ask_for_more(stream);
    return emit_held(stream);
}

void stream_resume(Stream *stream) {
    bool was_flowing = stream->flow == FLOWING;
    stream->flow = FLOWING;
    if (!was_flowing && !stream->resume_queued) {
        stream->resume_queued = true;
        on_tick(stream, start_flowing);
    }
}

void stream_consume(Stream *stream) {
    if (stream->flow != PAUSED) {
        stream_resume(stream);
    }
}

void stream_pause(Stream *stream) {
    stream->flow = PAUSED;
}

/* Opening */

static Outcome settle(void *data) {
    Stream *stream = data;
    stream->settled = true;
    if (!closes_after_trip(stream) && stream->wanted) {
        queue_read_ahead(stream);
    }
    return RETURNED;
}

static Outcome on_opened(void *data) {
    Stream *stream = data;
    stream->opened = !stream->call.error;
    on_tick(stream, settle);
    if (!stream->opened) {
        return RETURNED;
    }
    return emit(stream, STREAM_OPEN) == THREW ? THREW : emit(stream, STREAM_READY);
}

static Outcome open_file(void *data) {
    Stream *stream = data;
    start_trip(stream, &stream->call, FILE_OPEN, on_opened);
    return RETURNED;
}

Stream *stream_open(Runtime *runtime, const char *path, size_t chunk_size,
                    StreamListener listener) {
    FileCall call = {
        .name = "createReadStream", .path = heap_copy(path, strlen(path)), .size = chunk_size};
    Stream *stream = heap_new(Stream);
    *stream = (Stream){.runtime = runtime, .listener = listener, .call = call, .closing = call};
    on_tick(stream, open_file);
    return stream;
}

bool stream_is_destroyed(const Stream *stream) {
    return stream->destroyed;
}

const FileCall *stream_failure(const Stream *stream) {
    return stream->failed_by_itself ? &stream->call : NULL;
}

const char *stream_event_name(StreamEvent event) {
    static const char *const NAMES[STREAM_EVENTS] = {"open", "ready", "data",
                                                     "end",  "error", "close"};
    return NAMES[event];
}
