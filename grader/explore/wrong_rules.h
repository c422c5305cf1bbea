/* Misconceptions, each as the change to Node's rules that would make it true. */
#pragma once

#include "loop/wrong_rule.h"

/* NULL past the last. */
const WrongRule *wrong_rule_at(size_t index);
