#include "cli/cli.h"

#include <locale.h>

int main(int argc, char **argv) {
    // Text is UTF-8 whatever the user's locale, and numbers and sorting stay those of "C".
    setlocale(LC_CTYPE, "C.UTF-8");
    return (int)cli_main(argc, argv);
}
