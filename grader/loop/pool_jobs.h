/* When the pool's jobs can finish. A job's time runs from when it gets a thread. */
#pragma once

#include "loop/pool.h"

/* It has just joined the thread's requests; it has just left them, to be delivered. */
void pool_job_begin(Runtime *runtime, Request *job);
void pool_job_end(Runtime *runtime, Request *job);
/* Whether its time may be up, and no other call is sure to have finished before it. */
bool pool_job_could_be_next(const Runtime *runtime, const Request *job);

/* An idle loop waits for the first job that finishes, or for `timer` unless that is NULL. */
void pool_jobs_wait(Runtime *runtime, const Moment *timer);
void pool_jobs_begin_poll(Runtime *runtime);
void pool_jobs_end_poll(Runtime *runtime);

/* Of what the requests' own state leaves out: the moments that the jobs hold. */
uint64_t pool_jobs_hash(const Runtime *runtime);
