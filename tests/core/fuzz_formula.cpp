#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "formula_invariants.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (const auto broken = brokenInvariant({bytes, bytes + size})) {
    static_cast<void>(std::puts(broken->c_str()));
    static_cast<void>(std::fflush(stdout));
    std::abort();
  }
  return 0;
}
