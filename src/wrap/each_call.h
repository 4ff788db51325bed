/* Expands EACH_CALL(id, name, binding, needs, type, parameters) for every function of calls.def
 * that libc can have. It is included once per expansion. */

#define CALL(name, needs, type, types, ...) \
    EACH_CALL(name, name, BY_NAME, needs, type, (PARAMETERS types))
#define SYSTEM_CALL CALL
#define LOCK_CALL CALL
#define CUSTOM_CALL(name, needs, type, types) CALL(name, needs, type, types, )
#define KERNEL_CALL(...)
#define OLD_CALL(name, needs, type, types, ...) \
    EACH_CALL(old_##name, name, BY_OLD_VERSION, needs, type, (PARAMETERS types))
#define SLOT(name, needs, type, types, ...) \
    EACH_CALL(name, name, BY_SLOT, needs, type, (PARAMETERS types))
#define CUSTOM_SLOT(name, needs, type, types) SLOT(name, needs, type, types, )
#define FORMAT_CALL(name, needs, type, types, ...) \
    EACH_CALL(name, name, BY_NAME, needs, type, (PARAMETERS types, ...))

#define LAUNCH_CALL CALL
#define OLD_LAUNCH_CALL OLD_CALL
#define CUSTOM_LIST_CALL(name, needs, type, types) FORMAT_CALL(name, needs, type, types, )

#include "wrap/calls.def"

#undef CALL
#undef SYSTEM_CALL
#undef LOCK_CALL
#undef CUSTOM_CALL
#undef KERNEL_CALL
#undef OLD_CALL
#undef SLOT
#undef CUSTOM_SLOT
#undef FORMAT_CALL
#undef LAUNCH_CALL
#undef OLD_LAUNCH_CALL
#undef CUSTOM_LIST_CALL
#undef EACH_CALL
