/* Advice on memory that old headers lack. Old kernels refuse it, which its users allow for. */
#ifndef FORMAT_ADVICE_H
#define FORMAT_ADVICE_H

#include <sys/mman.h>

#ifndef MADV_WIPEONFORK
#define MADV_WIPEONFORK 18 /* Linux 4.14 */
#endif

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23 /* Linux 5.14 */
#endif

#endif
