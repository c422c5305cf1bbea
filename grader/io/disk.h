/* The program's files. They are in the run's heap, so they go back with the run, and no call
 * reaches the machine's own disk. */
#pragma once

#include "io/files.h"
#include "io/tree.h"

/* What the threads of a run share. */
typedef struct Disk {
    Inode *folder;      // the working folder
    GQueue open_calls;  // see file_guard.h
    int open_changers;  // how many of those change a file
    GQueue descriptors; // see descriptors.h
} Disk;

/* Gives the program a copy of the process's working folder. Only while it is being loaded. */
void disk_load(Runtime *runtime);

/* Or else an empty one, and then each of its files. The bytes must outlive every run. A path that
 * ends in '/' is a folder, and comes before what is in it. */
void disk_begin(Runtime *runtime);
void disk_put(Runtime *runtime, const char *path, const char *bytes, size_t size);

/* The file at `path`, or NULL if that is a folder or nothing. It is no call of the program's. */
const Inode *disk_file(const Runtime *runtime, const char *path);

/* Carries out `call` as Linux would, and fills in its results. Returns how deep it went: the
 * folders that it made, or the levels that it removed. */
int disk_perform(Runtime *runtime, FileCall *call);
/* Fills in the error that opening the call's file to write it would give, and changes nothing. */
void disk_try_writing(const Runtime *runtime, FileCall *call);
