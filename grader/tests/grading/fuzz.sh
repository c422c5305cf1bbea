#!/usr/bin/env bash
# Fuzzes the reading and grading of answers with libFuzzer, under ASan and UBSan. Needs clang.
# Usage: fuzz.sh [SECONDS]. The corpus, and any input that fails, are kept in build/fuzz.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../../.."

mkdir -p build/fuzz/corpus
mapfile -t sources < <(find grader/{base,key,grading} -name '*.c')
read -ra libraries < <(pkg-config --cflags --libs glib-2.0 libcjson check)
clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
    -Igrader -Igrader/tests "${sources[@]}" grader/course/settings.c \
    grader/tests/grading/{fuzzer,sample}.c "${libraries[@]}" -lm -o build/fuzz/answers

G_SLICE=always-malloc G_DEBUG=fatal-warnings build/fuzz/answers -max_total_time="${1:-60}" \
    -max_len=512 -timeout=10 -print_final_stats=1 -artifact_prefix=build/fuzz/ \
    build/fuzz/corpus grader/tests/grading/seeds
