/* The command line: `loopgrade COMMAND ...`. */
#pragma once

#include "cli/command.h"

Status cli_main(int argc, char **argv);

/* The commands. argv[0] is the command's name. */
Status run_command(int argc, char **argv);
Status grade_command(int argc, char **argv);
Status check_command(int argc, char **argv);
Status explain_command(int argc, char **argv);
Status new_command(int argc, char **argv);
Status vary_command(int argc, char **argv);
Status handout_command(int argc, char **argv);
Status practice_command(int argc, char **argv);
Status export_command(int argc, char **argv);
