#include "scenes/sampled.hpp"

#include "common/dense.hpp"
#include "common/order_statistics.hpp"
#include "geometry/histogram.hpp"
#include "sampling/sample.hpp"

namespace plab {
namespace {

constexpr std::size_t usualAxes = 4;
constexpr std::size_t mostAxes = 6;
constexpr Index shownOfChain = 300;
constexpr Index predictingDraws = 256;
constexpr int bars = 28;
/// An axis leaves out the first share of the draws at each end. A heavy tail is cut sooner: this
/// share of the body's length beyond the body, which leaves out the second.
constexpr Span leftOut{0.002, 0.05};
constexpr double tailPadding = 0.6;

SampledQuantity quantityOf(const std::string& name, Vector values, const Diagnosis& diagnosis,
                           double level) {
  SampledQuantity quantity{.name = name,
                           .mean = {diagnosis.mean, diagnosis.mcse},
                           .ess = diagnosis.ess(),
                           .rhat = diagnosis.rhat};
  const Vector squares = (values.array() - diagnosis.mean).square();
  const double spread = std::sqrt((squares.array() - squares.mean()).square().mean() /
                                  effectiveSize(byChain(squares)));
  quantity.sd = {diagnosis.sd, diagnosis.sd > 0 ? spread / (2 * diagnosis.sd) : 0};
  const auto at = [&](double share) { return orderStatistic(values, std::clamp(share, 0.0, 1.0)); };
  const auto quantile = [&](double share) {
    const double doubt = std::sqrt(share * (1 - share) / diagnosis.ess());
    return Simulated{at(share), (at(share + doubt) - at(share - doubt)) / 2};
  };
  quantity.low = quantile((1 - level) / 2);
  quantity.median = quantile(0.5);
  quantity.high = quantile((1 + level) / 2);
  return quantity;
}

Vector valuesOf(PosteriorSampler& sampler, Expr function) {
  return valuesAt(sampler.target().model(), {&function, 1}, sampler.unknowns()).transpose();
}

/// An unknown's name need not be a formula, as its index may be any text.
Vector valuesOf(PosteriorSampler& sampler, const FormulaSource& source) {
  const Model& model = sampler.target().model();
  const std::vector<std::string> names = model.names();
  if (const auto found = std::ranges::find(names, source.text); found != names.end())
    return sampler.unknowns().row(found - names.begin()).transpose();
  Vector values = valuesOf(sampler, model.function(source));
  for (Index draw = 0; draw < values.size(); ++draw) {
    if (!std::isfinite(values[draw]))
      throw InputError(
          source.field,
          "“" + source.text + "” has no finite value at some of the draws, such as " +
              model.showPoint(sampler.unknowns().col(draw).head(std::min(model.dimension(), 6))) +
              ".");
  }
  return values;
}

CornerAxis axisOf(const std::string& name, Vector values, Index thinning) {
  CornerAxis axis{.name = name, .draws = Matrix(chainCount, values.size() / chainCount / thinning)};
  for (Index i = 0; i < axis.draws.cols(); ++i)
    axis.draws.col(i) = values.segment(i * thinning * chainCount, chainCount);
  const auto within = [&](double share) {
    return Span{orderStatistic(values, share), orderStatistic(values, 1 - share)};
  };
  const Span all = within(leftOut[0]);
  const Span reach = padded(within(leftOut[1]), tailPadding);
  const Span held{std::max(all[0], reach[0]), std::min(all[1], reach[1])};
  if (!(held[0] < held[1]))
    throw InputError("corner", "“" + name + "” hardly varies, so it cannot be an axis.");
  axis.histogram = histogramOf(values, held, bars);
  axis.view = padded(held, 0.08);
  return axis;
}

std::vector<std::string> usualCorner(const std::vector<std::string>& names) {
  std::vector<std::string> chosen;
  for (const bool isIndexed : {false, true}) {
    for (const std::string& name : names) {
      if (name.ends_with(']') == isIndexed && chosen.size() < usualAxes) chosen.push_back(name);
    }
  }
  return chosen;
}

}  // namespace

SampledFigure sampledFigure(const SampledInput& input) {
  checkAsked(input.questions, input.level);
  if (input.corner.size() > mostAxes)
    throw InputError("corner", "The corner plot takes at most " + show(mostAxes) + " quantities.");
  const RunProgress progress = runProgress(input.run);
  if (progress.draws == 0) throw InputError("effort", "This effort gives no draws yet.");
  PosteriorSampler& sampler = samplerOf(input.run);
  const Model& model = sampler.target().model();
  const std::vector<std::string> names = model.names();
  const Matrix& draws = sampler.unknowns();
  const Index thinning = (sampler.length() + shownOfChain - 1) / shownOfChain;
  SampledFigure figure{.isDone = sampler.stage() == PosteriorSampler::Stage::Done,
                       .draws = progress.draws,
                       .thinning = static_cast<double>(thinning),
                       .divergences = static_cast<double>(sampler.divergences()),
                       .peaks = static_cast<double>(sampler.peakCount())};
  if (const auto evidence = sampler.logEvidence())
    figure.logEvidence = {evidence->value, evidence->error};
  const auto described = [&](const std::string& name, const Vector& values) {
    return quantityOf(name, values, diagnose(byChain(values)), input.level);
  };
  for (Index i = 0; i < draws.rows(); ++i)
    figure.unknowns.push_back(
        quantityOf(names[i], draws.row(i).transpose(), sampler.diagnoses()[i], input.level));
  for (const auto& [name, function] : model.structure->scope->derived()) {
    if (const Vector values = valuesOf(sampler, function); values.allFinite())
      figure.derived.push_back(described(name, values));
  }
  for (const std::string& question : input.questions) {
    const FormulaSource source{"questions", question, true};
    figure.answers.push_back(described(question, valuesOf(sampler, source)));
    figure.answers.back().isEvent =
        !std::ranges::contains(names, question) && isEvent(model, source);
  }
  for (const std::string& name : input.corner.empty() ? usualCorner(names) : input.corner)
    figure.axes.push_back(axisOf(name, valuesOf(sampler, {"corner", name, true}), thinning));

  Matrix spread(draws.rows(), std::min(predictingDraws, draws.cols()));
  // The first few are drawn as curves, so they too must be far apart. A stride of 37 visits every
  // place.
  for (Index i = 0; i < spread.cols(); ++i)
    spread.col(i) = draws.col((37 * i % predictingDraws) * draws.cols() / predictingDraws);
  Budget budget = Budget::unlimited();
  figure.predictions = predictionsOf(model, spread, rowsOf(input.run.problem), input.level, budget);
  return figure;
}

}  // namespace plab
