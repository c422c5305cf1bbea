#include "io/descriptors.h"

#include "io/disk.h"
#include "loop/state.h"

#include <string.h>

typedef struct {
    GList link;
    int number;
    char *path;
    const Inode *inode; // only ever compared; NULL once the path leads elsewhere
} Descriptor;

static Descriptor *find(const Disk *disk, int number) {
    for (const GList *link = disk->descriptors.head; link; link = link->next) {
        Descriptor *descriptor = link->data;
        if (descriptor->number == number) {
            return descriptor;
        }
    }
    return NULL;
}

/* The lowest free number, so that a run which opens and closes comes back to the same state. */
static int hand_out(Disk *disk, const char *path) {
    int number = 1;
    while (find(disk, number)) {
        number++;
    }
    Descriptor *descriptor = heap_new(Descriptor);
    *descriptor = (Descriptor){.link.data = descriptor,
                               .number = number,
                               .path = heap_copy(path, strlen(path)),
                               .inode = tree_look_up(disk->folder, path).inode};
    g_queue_push_tail_link(&disk->descriptors, &descriptor->link);
    return number;
}

static void take_back(Disk *disk, Descriptor *descriptor) {
    g_queue_unlink(&disk->descriptors, &descriptor->link);
    heap_free(descriptor->path);
    heap_free(descriptor);
}

static void forget_lost_files(const Disk *disk) {
    for (const GList *link = disk->descriptors.head; link; link = link->next) {
        Descriptor *descriptor = link->data;
        if (tree_look_up(disk->folder, descriptor->path).inode != descriptor->inode) {
            descriptor->inode = NULL;
        }
    }
}

void descriptors_follow(Runtime *runtime, FileCall *call) {
    Disk *disk = runtime->run->disk;
    switch (call->operation) {
    case FILE_OPEN:
        call->descriptor = hand_out(disk, call->path);
        break;
    case FILE_CLOSE:
        take_back(disk, find(disk, call->descriptor));
        break;
    case FILE_UNLINK:
    case FILE_RMDIR:
    case FILE_REMOVE:
    case FILE_RENAME:
        forget_lost_files(disk);
        break;
    default:
        break;
    }
}

void descriptors_expect_usable(const Runtime *runtime, const FileCall *call) {
    if (call->descriptor && call->operation != FILE_CLOSE &&
        !find(runtime->run->disk, call->descriptor)->inode) {
        refuse("%s uses '%s' after it was moved or removed while open, which is not supported. "
               "Close the file first",
               call->name, call->path);
    }
}
