/* Keys of schema 1, which held English sentences where a key now holds data. */
#pragma once

#include "base/json.h"

/* Rewrites such a key in place, for key_from_json. What is malformed stays so. */
void key_upgrade(cJSON *key);
