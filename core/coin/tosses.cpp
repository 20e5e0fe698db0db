#include "coin/tosses.hpp"

#include "common/random.hpp"

namespace plab {
namespace {

constexpr double mostSimulated = 1e6;
constexpr double classroomBias = 0.7;
constexpr auto classroom =
    std::to_array<Tally>({{1, 1}, {1, 2}, {2, 3}, {3, 4}, {66, 100}, {341, 500}, {1730, 2500}});

}  // namespace

Tosses::Tosses(const TossSource& source, double count)
    : bias_(source.bias), available_(mostSimulated), ordered_(source.source != "counts") {
  checkBetween("bias", bias_, {0, 1});
  Random random(source.seed);
  const bool typed = source.source == "typed";
  const bool recorded = source.source == "classroom";
  if (typed) {
    available_ = static_cast<double>(source.sequence.size());
    if (source.sequence.find_first_not_of("01") != std::string::npos)
      throw InputError("sequence", "A sequence may hold only 1 and 0.");
  } else if (recorded || source.source == "secret") {
    bias_ = recorded ? classroomBias : std::round(random.uniform(5, 95)) / 100;
  } else if (!ordered_) {
    available_ = limits::tosses;
    return;
  } else if (source.source != "coin") {
    throw InputError("source", "source must be classroom, coin, secret, counts or typed.");
  }

  auto goal = classroom.begin();
  for (int toss = 0; toss < std::min(count, available_); ++toss) {
    if (goal != classroom.end() && goal->tosses == toss) ++goal;
    // Drawing from an urn of the heads and tails that are left meets the next record exactly.
    const double chance = recorded && goal != classroom.end()
                              ? (goal->heads - heads_.back()) / (goal->tosses - toss)
                              : bias_;
    const bool head = typed ? source.sequence[toss] == '1' : random.uniform() < chance;
    heads_.push_back(heads_.back() + (head ? 1 : 0));
  }
}

Tally Tosses::after(double tosses) const {
  checkCount("tosses", tosses, {0, limits::tosses});
  if (tosses > available_) {
    throw InputError("tosses", "This sequence has only " + show(available_) +
                                   " tosses. For more, type the number of heads as well.");
  }
  return {ordered_ ? heads_.at(static_cast<std::size_t>(tosses)) : std::round(bias_ * tosses),
          tosses};
}

std::string Tosses::latest(double tosses, std::size_t count) const {
  std::string sides;
  const std::size_t last = ordered_ ? static_cast<std::size_t>(tosses) : 0;
  for (std::size_t toss = last - std::min(last, count); toss < last; ++toss)
    sides += heads_[toss + 1] > heads_[toss] ? '1' : '0';
  return sides;
}

}  // namespace plab
