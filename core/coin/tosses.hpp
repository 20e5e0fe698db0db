#pragma once

#include "coin/coin.hpp"

namespace plab {

/// Where tosses come from:
///   classroom  starts 1, 0, 1, 1 and has 66 heads at 100 tosses, 341 at 500 and 1730 at 2500;
///   coin       is tossed with `bias`;
///   secret     is tossed with a bias drawn from the seed;
///   counts     keeps the share of heads at `bias`;
///   typed      is `sequence`, a string of 1 and 0.
struct TossSource {
  std::string source;
  double bias = 0.7;
  double seed = 0;
  std::string sequence;
};

class Tosses {
 public:
  /// `count` is the most tosses that will be asked about.
  Tosses(const TossSource& source, double count);

  [[nodiscard]] Tally after(double tosses) const;
  /// Up to `count` tosses that end with this one, as 1 and 0. Counts have no order, so none.
  [[nodiscard]] std::string latest(double tosses, std::size_t count) const;
  [[nodiscard]] double bias() const { return bias_; }
  /// How many tosses there can be.
  [[nodiscard]] double available() const { return available_; }

 private:
  double bias_;
  double available_;
  bool ordered_;
  std::vector<int> heads_{0};  ///< After each number of tosses.
};

}  // namespace plab
