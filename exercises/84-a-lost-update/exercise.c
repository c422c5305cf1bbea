#include <loopgrade.h>
#include <stdio.h>
#include <stdlib.h>

static int waiting = 2;
static int amounts[] = {10, 20};

static void written(void *arg) {
    if (--waiting == 0) {
        printf("balance: %s\n", fs_read_file_sync("balance.txt"));
    }
}

static void deposit(int error, const char *text, void *amount) {
    char sum[24];
    snprintf(sum, sizeof sum, "%ld", strtol(text, NULL, 10) + *(int *)amount);
    fs_write_file("balance.txt", sum, written, NULL);
}

void exercise(void) {
    fs_write_file_sync("balance.txt", "100");
    fs_read_file("balance.txt", deposit, &amounts[0]);
    fs_read_file("balance.txt", deposit, &amounts[1]);
}
