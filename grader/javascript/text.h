/* UTF-8, and the width of characters, for the libraries. */
#pragma once

#include "javascript/engine.h"

void text_install(JSContext *js);
