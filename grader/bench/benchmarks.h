/* Each benchmark sets itself up in the working folder, and measures one row of the table. */
#pragma once

#include "bench/measure.h"

/* One exercise */
Timing bench_live_runs(void);
Timing bench_large_key(void);
Timing bench_cached_key(void);
Timing bench_long_run(void);
Timing bench_long_run_with_timers(void);
Timing bench_javascript_key(void);
Timing bench_large_javascript_key(void);
Timing bench_joined_reads(void);
Timing bench_counted_calls(void);
Timing bench_silent_intervals(void);
Timing bench_endless_throws(void);
Timing bench_endless_calls(void);
Timing bench_cold_grade(void);
Timing bench_vary(void);
Timing bench_five_hashes(void);
Timing bench_http_key(void);
Timing bench_two_workers(void);

/* The shipped course */
Timing bench_course_keys(void);

/* A generated class */
Timing bench_class(void);
Timing bench_class_growth(void);
Timing bench_class_in_one_file_each(void);
Timing bench_variants(void);

/* Code exercises */
Timing bench_code_class(void);
Timing bench_map_limit(void);
