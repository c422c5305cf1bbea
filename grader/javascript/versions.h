/* How the versions of Node differ in what the front end supplies. The runtime has its own table
 * for the loop. */
#pragma once

#include "javascript/engine.h"

typedef struct {
    int number;
    int module_throw_jobs;          // generations of jobs that run before a module's throw counts
    int sort_seeks_run_from;        // a shorter array is sorted by insertion alone
    bool exit_event_tells_of_await; // its argument is 13 if a top-level await never settled
    bool closes_on_rejection;       // for await ends a generator that yields a rejected promise
    bool brackets_symbol_keys;      // console.log shows { [Symbol(a)]: 1 }
    bool checks_paths_at_once;  // fs.promises.readFile and writeFile reject a bad one a job sooner
    bool marks_followers_first; // AbortSignal.any's signal is aborted before any listener runs
    bool puts_done_first;       // events.on yields { done, value }
} Version;

/* Not while loading. */
const Version *version_of(JSContext *js);

/* Takes from the language what this version lacks, and tells the libraries of the rest. */
void version_apply(JSContext *js);
