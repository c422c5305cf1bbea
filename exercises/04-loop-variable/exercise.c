#include <loopgrade.h>

static int seat;

static void show_seat(void *arg) {
    console_log("seat %d", seat);
}

static void show_ticket(void *ticket) {
    console_log("ticket %d", *(int *)ticket);
}

void exercise(void) {
    static int tickets[3];
    for (seat = 1; seat <= 2; seat++) {
        tickets[seat] = seat;
        set_timeout(show_seat, NULL, 0);
        set_timeout(show_ticket, &tickets[seat], 0);
    }
}
