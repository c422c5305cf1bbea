/* The emitters that the runtime drives: handles and read streams. */
#include "io/ports.h"
#include "io/stream.h"
#include "native/events.h"
#include "native/process.h"

static const char *const HANDLE_EVENTS[] = {"close", NULL};
static const EmitterKind HANDLE = {
    .name = "a handle", .events = HANDLE_EVENTS, .is_event_target = true};

static Outcome emit_close(void *handle) {
    return process_finish_callback(emitter_call(handle, "close", NULL));
}

Emitter *lg_handle_new(int line) {
    native.line = line;
    Emitter *handle = emitter_create(&HANDLE, NULL);
    handle->source = port_new(native.runtime, (Callback){emit_close, NULL, handle});
    return handle;
}

void lg_handle_close(int line, Emitter *handle) {
    emitter_expect_kind(line, handle, &HANDLE);
    port_close(handle->source);
}

static void flow_on_data(Emitter *stream, const char *event) {
    if (strcmp(event, "data") == 0) {
        stream_consume(stream->source);
    }
}

static const char *const STREAM_NAMES[] = {"open", "ready", "data", "end", "error", "close", NULL};
static const EmitterKind STREAM = {
    .name = "a stream", .events = STREAM_NAMES, .on_listen = flow_on_data};

typedef struct {
    Emitter *emitter;
    int line;
} ReadStream;

static Outcome emit_stream_event(void *data, StreamEvent event, const char *chunk, size_t size) {
    const ReadStream *stream = data;
    const char *value = NULL;
    if (event == STREAM_DATA) {
        value = native_keep(heap_copy(chunk, size), size + 1);
    } else if (event == STREAM_ERROR) {
        const FileCall *failure = stream_failure(stream->emitter->source);
        value = native_keep_text(file_error_message(native.runtime, failure, false));
    }
    int outer_line = native.line;
    native.line = stream->line; // where an error that has no listener is reported
    Completion completion = emitter_call(stream->emitter, stream_event_name(event), value);
    native.line = outer_line;
    return process_finish_callback(completion);
}

Emitter *lg_fs_create_read_stream(int line, const char *path) {
    native_expect_given(line, path, "the path");
    ReadStream *stream = heap_new(ReadStream);
    stream->line = line;
    stream->emitter = emitter_create(&STREAM, NULL);
    stream->emitter->source = stream_open(native.runtime, path, STREAM_CHUNK_SIZE,
                                          (StreamListener){emit_stream_event, stream});
    return stream->emitter;
}

void lg_stream_close(int line, Emitter *stream) {
    emitter_expect_kind(line, stream, &STREAM);
    stream_destroy(stream->source, false);
}
