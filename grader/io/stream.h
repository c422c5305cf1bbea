/* fs.createReadStream for C exercises. It opens, reads and closes by one trip each, and puts
 * the ticks between them where Node does. So `close` comes in the poll phase, on a tick. */
#pragma once

#include "io/files.h"

typedef struct Stream Stream;

enum { STREAM_CHUNK_SIZE = 64 * 1024 }; // Node's default highWaterMark

typedef enum {
    STREAM_OPEN,
    STREAM_READY,
    STREAM_DATA,
    STREAM_END,
    STREAM_ERROR,
    STREAM_CLOSE,
    STREAM_EVENTS
} StreamEvent;

/* `emit` calls the program's listeners at once, and crashes if an error has none. With
 * STREAM_DATA it borrows a chunk that is followed by a NUL; otherwise `chunk` is NULL. */
typedef struct {
    Outcome (*emit)(void *data, StreamEvent event, const char *chunk, size_t size);
    void *data;
} StreamListener;

/* The runtime owns the stream, which lasts as long as the run, and copies `path`. `chunk_size` is
 * above 0. Nothing is read until the stream flows. */
Stream *stream_open(Runtime *runtime, const char *path, size_t chunk_size, StreamListener listener);

/* A data listener was added: the stream flows, unless the program has paused it. */
void stream_consume(Stream *stream);
void stream_pause(Stream *stream);
void stream_resume(Stream *stream);
/* destroy(), and close() too. With `failed`, an error event comes before the close event. */
void stream_destroy(Stream *stream, bool failed);
bool stream_is_destroyed(const Stream *stream);

/* After STREAM_ERROR: the call that failed, or NULL if the program destroyed the stream. */
const FileCall *stream_failure(const Stream *stream);
/* Node's name for the event, such as "data"; static. */
const char *stream_event_name(StreamEvent event);
