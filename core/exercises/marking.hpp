#pragma once

#include <optional>
#include <string>

#include "common/types.hpp"

namespace plab {

struct DrawsInput {
  double seed = 0;
  double count = 0;
};

struct Draws {
  std::vector<double> uniform;
};

/// Seeded numbers in (0, 1), from which an exercise picks its own.
Draws draws(const DrawsInput& input);

/// A wrong answer that has a known cause.
struct Slip {
  std::string name;
  double value = 0;
};

struct MarkInput {
  /// A number or a formula, as typed.
  std::string response;
  double answer = 0;
  double tolerance = 0;
  std::optional<bool> relative;
  /// sd, variance, nats, bits or probability: each has slips of its own.
  std::optional<std::string> quantity;
  std::optional<std::vector<Slip>> slips;
};

struct Mark {
  double value = 0;
  bool correct = false;
  std::optional<std::string> slip;
  /// Every slip that would be told apart from the answer.
  std::vector<Slip> slips;
};

Mark markAnswer(const MarkInput& input);

}  // namespace plab
