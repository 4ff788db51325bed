/* Turns a row's list of types into parameters or arguments named a1, a2... */
#ifndef WRAP_PARAMETERS_H
#define WRAP_PARAMETERS_H

// clang-format off
#define JOIN(left, right) JOIN_EXPANDED(left, right)
#define JOIN_EXPANDED(left, right) left##right
#define NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define ARITY(...) NINTH(_, ##__VA_ARGS__, 7, 6, 5, 4, 3, 2, 1, 0, _)

#define EACH(item, none, ...) JOIN(EACH_, ARITY(__VA_ARGS__))(item, none, __VA_ARGS__)
#define EACH_0(item, none, ...) none
#define EACH_1(item, none, a) item(a, 1)
#define EACH_2(item, none, a, b) EACH_1(item, none, a), item(b, 2)
#define EACH_3(item, none, a, b, c) EACH_2(item, none, a, b), item(c, 3)
#define EACH_4(item, none, a, b, c, d) EACH_3(item, none, a, b, c), item(d, 4)
#define EACH_5(item, none, a, b, c, d, e) EACH_4(item, none, a, b, c, d), item(e, 5)
#define EACH_6(item, none, a, b, c, d, e, f) EACH_5(item, none, a, b, c, d, e), item(f, 6)
#define EACH_7(item, none, a, b, c, d, e, f, g) EACH_6(item, none, a, b, c, d, e, f), item(g, 7)

#define PARAMETER(type, place) type a##place
#define ARGUMENT(type, place) a##place
#define WORD_AS(type, place) (type)words[(place) - 1]

#define PARAMETERS(...) EACH(PARAMETER, void, __VA_ARGS__)
#define ARGUMENTS(...) EACH(ARGUMENT, , __VA_ARGS__)
#define LAST_ARGUMENT(...) JOIN(a, ARITY(__VA_ARGS__))
/* These two are never empty, so that more can follow them. */
#define LEADING_PARAMETERS(...) EACH(PARAMETER, int none, __VA_ARGS__)
#define WORDS_AS(...) EACH(WORD_AS, 0, __VA_ARGS__)
// clang-format on

#endif
