#pragma once

#include <algorithm>
#include <functional>

namespace plab {

/// Heapsort, which compiles to a fifth of the code of std::sort for each kind of element. The lists
/// here are short, so its lower speed does not show.
template <class Range, class Key = std::identity, class Order = std::ranges::less>
void sortBy(Range& range, Key key = {}, Order order = {}) {
  std::ranges::make_heap(range, order, key);
  std::ranges::sort_heap(range, order, key);
}

template <class Range, class Key>
void sortDescendingBy(Range& range, Key key) {
  sortBy(range, key, std::ranges::greater{});
}

}  // namespace plab
