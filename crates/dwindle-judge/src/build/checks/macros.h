// Found before libstdc++'s header of this name, in the checked build.
#include_next <debug/macros.h>
#include "subscript.h"

#undef __glibcxx_check_subscript
#define __glibcxx_check_subscript(N)                                                  \
  _GLIBCXX_DEBUG_VERIFY(__dwindle_can_subscript(N),                                   \
                        _M_message(__gnu_debug::__msg_subscript_oob)                  \
                            ._M_sequence(*this, "this")                               \
                            ._M_integer(N, "index")                                   \
                            ._M_integer(this->size(), "size"))

// These take linear time, which would make a binary search or a heap too slow to run.
#undef __glibcxx_check_partitioned_lower
#undef __glibcxx_check_partitioned_lower_pred
#undef __glibcxx_check_partitioned_upper
#undef __glibcxx_check_partitioned_upper_pred
#undef __glibcxx_check_heap
#undef __glibcxx_check_heap_pred
#define __glibcxx_check_partitioned_lower(...)
#define __glibcxx_check_partitioned_lower_pred(...)
#define __glibcxx_check_partitioned_upper(...)
#define __glibcxx_check_partitioned_upper_pred(...)
#define __glibcxx_check_heap(...)
#define __glibcxx_check_heap_pred(...)
