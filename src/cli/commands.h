/* The subcommands. Each takes its own arguments, with "iosync NAME" as argv[0]. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

int list_main(int argc, char **argv);
int stat_main(int argc, char **argv);
int record_main(int argc, char **argv);
int whatif_main(int argc, char **argv);
int report_main(int argc, char **argv);
int diff_main(int argc, char **argv);

#endif
