## The programs of the recipes in docs/, which the tests in ctests/tools run.

check_PROGRAMS += examples/recipes/regions examples/recipes/sampling examples/recipes/timers
examples_recipes_timers_LDADD =
