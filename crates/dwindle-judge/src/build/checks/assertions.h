// Found before libstdc++'s header of this name, in the checked build.
#include_next <debug/assertions.h>
#include "subscript.h"

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(N) __glibcxx_assert(__dwindle_can_subscript(N))
