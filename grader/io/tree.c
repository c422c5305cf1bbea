#include "io/tree.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

Inode *tree_new(void) {
    Inode *root = heap_new(Inode);
    root->is_folder = true;
    return root;
}

static int compare_name(const FolderEntry *entry, Lookup place) {
    int order = strncmp(entry->name, place.name, place.length);
    return order != 0 ? order : entry->name[place.length] != '\0';
}

/* Where the name is among its folder's entries, or would be. */
static size_t position_of(Lookup place) {
    size_t low = 0;
    for (size_t high = place.folder->size; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_name(&place.folder->entries[middle], place) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool lookup_ends_in(Lookup place, const char *name) {
    return place.length == strlen(name) && strncmp(place.name, name, place.length) == 0;
}

static Inode *inode_at(Lookup place) {
    Inode *folder = place.folder;
    if (place.length == 0 || lookup_ends_in(place, ".")) {
        return folder;
    }
    if (lookup_ends_in(place, "..")) {
        return folder->parent ? folder->parent : folder;
    }
    size_t position = position_of(place);
    bool exists = position < folder->size && compare_name(&folder->entries[position], place) == 0;
    return exists ? folder->entries[position].inode : NULL;
}

Lookup tree_look_up(Inode *start, const char *path) {
    if (!*path || strlen(path) >= PATH_MAX) {
        return (Lookup){.error = *path ? ENAMETOOLONG : ENOENT};
    }
    while (path[0] == '/' && start->parent) {
        start = start->parent;
    }
    Lookup place = {.inode = start};
    const char *rest = path + strspn(path, "/");
    do {
        if (!place.inode || !place.inode->is_folder) {
            return (Lookup){.error = place.inode ? ENOTDIR : ENOENT};
        }
        place = (Lookup){.folder = place.inode, .name = rest, .length = strcspn(rest, "/")};
        if (place.length > NAME_MAX) {
            return (Lookup){.error = ENAMETOOLONG};
        }
        place.inode = inode_at(place);
        place.has_slash = rest[place.length] == '/';
        rest += place.length + strspn(rest + place.length, "/");
    } while (*rest);
    return place;
}

void tree_attach(Lookup place, Inode *inode) {
    Inode *folder = place.folder;
    size_t position = position_of(place);
    folder->entries = heap_realloc(folder->entries, (folder->size + 1) * sizeof(FolderEntry));
    FolderEntry *entry = &folder->entries[position];
    memmove(entry + 1, entry, (folder->size++ - position) * sizeof(FolderEntry));
    *entry = (FolderEntry){heap_copy(place.name, place.length), inode};
    inode->parent = folder;
}

Inode *tree_make(Lookup place, bool is_folder) {
    Inode *inode = heap_new(Inode);
    inode->is_folder = is_folder;
    tree_attach(place, inode);
    return inode;
}

Inode *tree_detach(Lookup place) {
    size_t position = position_of(place);
    FolderEntry *entry = &place.folder->entries[position];
    heap_free(entry->name);
    memmove(entry, entry + 1, (--place.folder->size - position) * sizeof(FolderEntry));
    return place.inode;
}

void inode_free(Inode *inode) {
    for (size_t i = 0; inode->is_folder && i < inode->size; i++) {
        heap_free(inode->entries[i].name);
        inode_free(inode->entries[i].inode);
    }
    inode_truncate(inode);
    heap_free(inode->entries);
    heap_free(inode);
}

void inode_truncate(Inode *file) {
    if (heap_owns(file->bytes)) {
        heap_free(file->bytes);
    }
    file->bytes = NULL;
    file->size = 0;
}

void inode_write(Inode *file, size_t offset, const char *bytes, size_t size) {
    if (size == 0) {
        return;
    }
    size_t new_size = MAX(file->size, offset + size);
    char *own = heap_owns(file->bytes) ? file->bytes : heap_copy(file->bytes, file->size);
    file->bytes = heap_realloc(own, new_size);
    memset(file->bytes + file->size, 0, new_size - file->size);
    memcpy(file->bytes + offset, bytes, size);
    file->size = new_size;
}

bool inode_is_within(const Inode *inode, const Inode *folder) {
    while (inode && inode != folder) {
        inode = inode->parent;
    }
    return inode != NULL;
}
