#include "scenes/sampling_run.hpp"

#include <deque>

#include "sampling/sample.hpp"
#include "scenes/kept.hpp"

namespace plab {
namespace {

constexpr std::size_t mostKept = 3;
constexpr double workOfEffort = 1e6;
/// With fewer in each chain, the diagnostics mean nothing.
constexpr Index leastShown = 24;

struct Run {
  Run(const RunInput& input, std::string ownKey)
      : key(std::move(ownKey)),
        sampler(workspace, compile(workspace.graph, input.problem), {.seed = input.seed}) {}

  std::string key;
  Workspace workspace;
  PosteriorSampler sampler;
};

}  // namespace

PosteriorSampler& samplerOf(const RunInput& input) {
  thread_local std::deque<std::unique_ptr<Run>> recent;
  if (input.effort) checkPositive("effort", *input.effort);
  std::string key =
      fingerprintOf(input.problem.target, {input.seed, input.problem.rows.value_or(infinity)});
  // It is out of the list while it works, so a run that throws is not kept.
  std::unique_ptr<Run> run;
  if (const auto found = std::ranges::find(recent, key, &Run::key); found != recent.end()) {
    run = std::move(*found);
    recent.erase(found);
  } else {
    run = std::make_unique<Run>(input, std::move(key));
  }
  run->sampler.workUpTo(workOfEffort * input.effort.value_or(infinity));
  recent.push_front(std::move(run));
  if (recent.size() > mostKept) recent.pop_back();
  return recent.front()->sampler;
}

RunProgress runProgress(const RunInput& input) {
  constexpr std::array stages{"searching", "tuning", "drawing", "weighing", "done"};
  const PosteriorSampler& sampler = samplerOf(input);
  const Index length = sampler.length() < leastShown ? 0 : sampler.length();
  return {stages.at(static_cast<std::size_t>(sampler.stage())),
          static_cast<double>(chainCount * length),
          static_cast<double>(chainCount * std::max(length, sampler.wantedLength()))};
}

Sample runDraws(const RunInput& input) {
  if (runProgress(input).draws == 0) throw InputError("effort", "This effort gives no draws yet.");
  return sampleOf(samplerOf(input));
}

}  // namespace plab
