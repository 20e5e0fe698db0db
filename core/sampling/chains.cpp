#include "sampling/chains.hpp"

#include "common/dense.hpp"

namespace plab {
namespace {

/// For each peak, to weigh it, and for each chain, to see how often a jump is accepted.
constexpr int weighingDraws = 100;
constexpr int trialJumps = 24;
constexpr int burnedTurns = 3;
/// A share of the proposal is spread evenly over the peaks, in case a weight is far too low.
constexpr double evenShare = 0.1;
/// Jumps are worth their cost from the first of these rates of acceptance, and from the second they
/// get most of the work. The transitions that remain free a chain that sticks in a tail.
constexpr double usefulRate = 0.1;
constexpr double goodRate = 0.4;
/// A gradient costs about this many values.
constexpr double gradientCost = 2.5;
constexpr int mostRuns = 24;
/// Some steps are shorter by up to this factor, which lets a chain into a narrow place.
constexpr double shorterShare = 0.15;
constexpr double shortest = 4;

/// A tail is heavy if, so many sds out, the log density is still within this of the centre's.
constexpr double heavyReach = 30;
constexpr double heavyDepth = 16;
/// The sd of a stretch's logarithm.
constexpr double stretchSize = 1.6;
constexpr int stretches = 2;

std::vector<Index> heavyCoordinates(Target& target, const Ellipsoid& shape, const Vector& place) {
  std::vector<Index> heavy;
  const double height = target(place);
  // Beyond a valley of steps, which no gradient feels, there may be a shelf with mass.
  const std::vector<int> stepped = target.steppedCoordinates();
  for (Index i = 0; i < shape.dimension(); ++i) {
    const Vector offset =
        heavyReach * shape.axes().col(i).norm() * Vector::Unit(shape.dimension(), i);
    if (std::ranges::contains(stepped, i) ||
        std::max(target(place + offset), target(place - offset)) > height - heavyDepth)
      heavy.push_back(i);
  }
  return heavy;
}

/// Weighs the peaks by importance sampling.
Proposal proposalFor(Target& target, std::span<const Tuner> tuners, Random& random) {
  std::vector<Ellipsoid> shapes;
  for (const Tuner& tuner : tuners) shapes.push_back(tuner.shape());
  const auto count = static_cast<double>(shapes.size());
  std::vector<double> weights(shapes.size(), 1 / count);
  Proposal even(shapes, weights);
  if (shapes.size() == 1) return even;
  std::vector<double> logMasses(shapes.size(), -infinity);
  double logTotal = -infinity;
  Vector point;
  for (std::size_t draw = 0; draw < weighingDraws * shapes.size(); ++draw) {
    const double logProposal = even.draw(random, point);
    const double logRatio = target(point) - logProposal;
    logTotal = ops::logPlus(logTotal, logRatio);
    for (std::size_t k = 0; k < shapes.size(); ++k)
      logMasses[k] = ops::logPlus(logMasses[k], logRatio + std::log(even.shares()[k]));
  }
  for (std::size_t k = 0; k < shapes.size() && logTotal > -infinity; ++k)
    weights[k] = evenShare / count + (1 - evenShare) * std::exp(logMasses[k] - logTotal);
  return {shapes, weights};
}

}  // namespace

Matrix byChain(const Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>& values) {
  Matrix chains(values.size() / chainCount, chainCount);
  for (Index i = 0; i < values.size(); ++i) chains(i / chainCount, i % chainCount) = values[i];
  return chains;
}

Chains::Chains(Target& target, std::span<const Tuner> tuners, Nuts& nuts, Random& random)
    : target_(&target),
      tuners_(tuners),
      nuts_(&nuts),
      random_(&random),
      proposal_(proposalFor(target, tuners, random)),
      heavy_(heavyCoordinates(target, tuners.front().shape(), tuners.front().peak())) {
  double rate = 0;
  for (int c = 0; c < chainCount; ++c) {
    Chain& chain = chains_.at(c);
    chain.state = tuners[c % tuners.size()].state(c);
    chain.logRatio = chain.state.height - proposal_.logDensity(chain.state.at);
    for (int trial = 0; trial < trialJumps; ++trial)
      rate += jump(chain) / (trialJumps * chainCount);
  }
  const double transitionCost = gradientCost * tuners.front().meanSteps();
  const bool mustCross = tuners.size() > 1;
  if (rate > usefulRate || mustCross) {
    const double jumps = transitionCost * (rate > goodRate ? 3 : 0.7);
    runLength_ = static_cast<int>(std::clamp(std::round(1 / rate), 1.0, std::ceil(jumps)));
    runs_ = std::clamp(static_cast<int>(jumps) / runLength_, 1, mostRuns);
  }
  for (int turn = 0; turn < burnedTurns * (mustCross ? chainCount : 1); ++turn) advance();
  points_.clear();
  logRatios_.clear();
  divergences_.clear();
  transitions_ = 0;
}

double Chains::jump(Chain& chain) {
  const double logProposal = proposal_.draw(*random_, candidate_);
  const double height = (*target_)(candidate_);
  proposed_.push_back(height - logProposal);
  const double chance = std::exp(std::min(0.0, proposed_.back() - chain.logRatio));
  if (random_->uniform() >= chance) return chance;
  chain.state.at.swap(candidate_);
  chain.state.height = height;
  chain.state.gradient.resize(0);
  chain.logRatio = proposed_.back();
  return chance;
}

void Chains::stretch(Chain& chain) {
  if (heavy_.empty()) return;
  const Vector& centre = tuners_.front().peak();
  for (int round = 0; round < stretches; ++round) {
    for (const Index i : heavy_) {
      const double logFactor = stretchSize * random_->normal();
      candidate_ = chain.state.at;
      candidate_[i] = centre[i] + (candidate_[i] - centre[i]) *
                                      std::copysign(std::exp(logFactor), random_->uniform() - 0.3);
      const double height = (*target_)(candidate_);
      if (std::log(random_->uniform()) < height - chain.state.height + logFactor)
        chain.state = {candidate_, height};
    }
  }
  chain.logRatio = chain.state.height - proposal_.logDensity(chain.state.at);
}

// The peak whose shape is used is drawn by its share of the place. The move then stands by the
// ratio of that peak's shares, which makes the pair of place and peak reversible.
void Chains::transit(Chain& chain) {
  const bool hasChoice = tuners_.size() > 1;
  if (hasChoice) proposal_.logDensity(chain.state.at);
  const std::size_t peak = pick(proposal_.shares(), *random_);
  const double shareBefore = proposal_.shares()[peak];
  const Chain before = hasChoice ? chain : Chain{};
  const double shortening =
      random_->uniform() < shorterShare ? std::pow(shortest, random_->uniform()) : 1;
  ++transitions_;
  if (nuts_->move(chain.state, tuners_[peak].shape(), tuners_[peak].stepSize() / shortening)
          .hasDiverged)
    divergences_.push_back(chain.state.at);
  chain.logRatio = chain.state.height - proposal_.logDensity(chain.state.at);
  if (hasChoice && random_->uniform() * shareBefore >= proposal_.shares()[peak]) chain = before;
  if (chain.state.height > highest_.height) highest_ = chain.state;
}

void Chains::record() {
  for (const Chain& chain : chains_) {
    points_.insert(points_.end(), chain.state.at.data(),
                   chain.state.at.data() + chain.state.at.size());
    logRatios_.push_back(chain.logRatio);
  }
}

void Chains::advance() {
  for (Chain& chain : chains_) {
    transit(chain);
    stretch(chain);
  }
  record();
  for (int run = 0; run < runs_; ++run) {
    for (Chain& chain : chains_) {
      for (int i = 0; i < runLength_; ++i) jump(chain);
      stretch(chain);
    }
    record();
  }
}

void Chains::rebalance(double effective) {
  constexpr double runsForEach = 2.2;
  runs_ = std::min(runs_, 1 + static_cast<int>(runsForEach * effective / transitions_));
}

void Chains::propose(int count) {
  for (int i = 0; i < count; ++i) {
    const double logProposal = proposal_.draw(*random_, candidate_);
    proposed_.push_back((*target_)(candidate_)-logProposal);
  }
}

Eigen::Map<const Matrix> Chains::points() const {
  return {points_.data(), target_->dimension(), std::ssize(logRatios_)};
}

Matrix Chains::logRatios() const { return byChain(asVector(logRatios_)); }

}  // namespace plab
