/* A tree of files and folders in the run's heap, and how Linux follows a path through one. */
#pragma once

#include "machine/heap.h"

typedef struct Inode Inode;

typedef struct {
    char *name;
    Inode *inode;
} FolderEntry;

/* A file or a folder. It owns its entries, and its bytes if they are in the run's heap. */
struct Inode {
    bool is_folder;
    Inode *parent;
    size_t size;          // in bytes, or in entries
    char *bytes;          //
    FolderEntry *entries; // sorted bytewise
};

/* Where a path leads. */
typedef struct {
    int error;        // an errno value if it stops short of its last name; then all else is 0
    Inode *folder;    // that holds, or would hold, the last name
    const char *name; // borrowed from the path, and not ended by a NUL
    size_t length;
    Inode *inode;   // or NULL
    bool has_slash; // after the last name
} Lookup;

Inode *tree_new(void);
/* An absolute path starts from the root above `start`. */
Lookup tree_look_up(Inode *start, const char *path);
bool lookup_ends_in(Lookup place, const char *name);

/* Each of these takes a lookup that has no error. */

/* Where there is nothing yet. The result is empty. */
Inode *tree_make(Lookup place, bool is_folder);
void tree_attach(Lookup place, Inode *inode);
/* The caller owns what was there. */
Inode *tree_detach(Lookup place);

/* A file, or a folder with all that it holds, that is in no tree. */
void inode_free(Inode *inode);
void inode_truncate(Inode *file);
/* A gap before `offset` is filled with zeros. */
void inode_write(Inode *file, size_t offset, const char *bytes, size_t size);
bool inode_is_within(const Inode *inode, const Inode *folder);
