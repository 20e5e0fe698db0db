#pragma once

#include <memory>

#include "common/budget.hpp"
#include "plab/density.hpp"

namespace plab {

/// Equal for equal densities and numbers, and only for those.
std::string fingerprintOf(const Density& density, std::initializer_list<double> numbers = {});

/// The last problem of a kind that was integrated, for calls that go on to ask more of it. A
/// `Problem` has a `workspace`, which every question adds to, so it is not kept for ever.
template <class Problem>
class Kept {
 public:
  template <class... Arguments>
  Problem& anew(std::string fingerprint, const Arguments&... arguments) {
    problem_.reset();
    problem_ = std::make_unique<Problem>(arguments...);
    fingerprint_ = std::move(fingerprint);
    firstSize_ = problem_->workspace.graph.size();
    budget_ = problem_->workspace.budget;
    return *problem_;
  }

  template <class... Arguments>
  Problem& orAnew(std::string fingerprint, const Arguments&... arguments) {
    if (!problem_ || fingerprint != fingerprint_ ||
        problem_->workspace.graph.size() > firstSize_ + mostAddedNodes)
      return anew(std::move(fingerprint), arguments...);
    problem_->workspace.budget = budget_;
    return *problem_;
  }

 private:
  static constexpr std::size_t mostAddedNodes = 20'000;

  std::unique_ptr<Problem> problem_;
  std::string fingerprint_;
  std::size_t firstSize_ = 0;
  Budget budget_;
};

}  // namespace plab
