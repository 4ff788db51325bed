## The report and diff subcommands.
