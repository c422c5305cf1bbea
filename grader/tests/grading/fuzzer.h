/* The libFuzzer harness for reading and grading an answer; fuzz.sh builds and runs it. The first
 * line of an input is the lines that the program prints, joined by '|'. The rest is the answer. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Aborts if grading breaks one of its promises. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
