/* The methods of arrays that QuickJS lacks or runs otherwise than V8. Each stands in for a
 * library's function, and loads that library only when it is needed. */
#pragma once

#include "javascript/engine.h"

void arrays_install(JSContext *js);
