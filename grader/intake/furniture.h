/* What comes along with a student's answers, and is none of them. */
#pragma once

#include "intake/entry.h"

/* A folder that is not even searched: a student's repository may be a copy of the whole course. */
bool holds_no_answers(const Entry *folder);

/* A project's code, settings and paperwork, or loopgrade's reports. A folder must be open. */
bool is_furniture(const Entry *entry);

/* Whether an open folder was written by `loopgrade handout`. */
bool is_handout_folder(const Entry *folder);
/* Whether `entry` is a program or a page that students were given. */
bool is_handed_out(const Entry *entry, bool in_handout_folder);
