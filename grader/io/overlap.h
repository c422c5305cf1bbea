/* When a file call takes effect. Most do as they begin. Those that change a file's contents, and
 * those that read it meanwhile, go step by step, in each order that the pool's threads allow. So an
 * update can be lost, and a read can find the file empty between a write's two steps. */
#pragma once

#include "io/file_guard.h"

/* Whether the steps of the two calls can be interleaved, so that they need not be refused. */
bool overlap_is_modelled(const OpenCall *changer, const OpenCall *user);

/* Fills in as much of the result as decides the call's trips. Returns what disk_perform() does. */
int overlap_begin(OpenCall *open);
/* Once it has a request. A read that finds another size than it was told takes a further trip. */
void overlap_allow_for_rereading(OpenCall *open);
/* Takes the call's remaining steps, among those of its rivals. */
void overlap_finish(OpenCall *open);
