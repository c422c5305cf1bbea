#include "generate/writers.h"

#include "generate/labels.h"

guint sketch_rank(Sketch *statement) {
    const char form[] = {(char)form_of(statement), '\0'};
    guint rank = 0;
    for (Sketch *node = statement; node->parent; node = node->parent) {
        rank += node->parent->data == statement->data;
        for (Sketch *earlier = node->prev; earlier; earlier = earlier->prev) {
            rank += sketch_count(earlier, form);
        }
    }
    return rank;
}

char *placeholder_of_print(Sketch *print) {
    return placeholder_new(sketch_rank(print));
}

bool sketch_only_prints(const Sketch *statement) {
    return form_of(statement->children) == FORM_PRINT && !statement->children->next;
}

const char *sketch_event(Sketch *emit) {
    return sketch_rank(emit) == 0 ? "ring" : "knock";
}

int sketch_delay_ms(const Sketch *timeout) {
    return 100 * (int)(form_of(timeout) - FORM_TIMEOUT);
}
