/* libarchive and libxml2 are not linked: with the ICU that they bring, loading them takes longer
 * than showing a cached key. ARCHIVE(read_new)() calls archive_read_new(). */
#pragma once

#include "base/lazy.h"

#define ARCHIVE(name) LAZY(LIBARCHIVE_SONAME, archive_##name)
#define XML(function) LAZY(LIBXML2_SONAME, function)
