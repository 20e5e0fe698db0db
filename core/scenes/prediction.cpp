#include "scenes/prediction.hpp"

#include <numeric>

#include "common/order_statistics.hpp"
#include "common/spans.hpp"
#include "common/unicode.hpp"
#include "formula/build.hpp"
#include "geometry/histogram.hpp"
#include "model/drawer.hpp"
#include "model/families.hpp"
#include "model/solver.hpp"

namespace plab {
namespace {

constexpr std::size_t mostStatements = 4;
constexpr Index mostShown = 1500;
constexpr Index mostPredicted = 120;
constexpr int curvePoints = 56;
constexpr int densityPoints = 120;
constexpr Index curvesDrawn = 16;
/// A density's view holds the data, except far out in a heavy tail: beyond this many times the
/// middle half's length.
constexpr double tailReach = 3;

std::vector<Index> spreadOver(Index count, Index most) {
  std::vector<Index> rows(std::min(count, most));
  for (Index i = 0; i < std::ssize(rows); ++i) rows[i] = i * count / std::ssize(rows);
  return rows;
}

class Predictor {
 public:
  Predictor(const Model& model, const Statement& statement, Index seen, Budget& budget)
      : model_(&model),
        scope_(model.structure->scope.get()),
        statement_(&statement),
        count_(scope_->rowsOf(statement)),
        seen_(std::min(seen, count_)),
        budget_(&budget) {
    if (scope_->script().columnsOf(statement).empty()) seen_ = 1;
    sortColumns(statement.right.mixture, false);
    for (const Syntax& end :
         statement.right.limits ? statement.right.limits->ends : std::span<const Syntax>{})
      sortColumns(end, false);
    std::erase_if(spreading_, [&](const Column* column) { return placing_.contains(column); });
    const std::u32string line = decodeUtf8(statement.source.text);
    const std::u32string left =
        line.substr(0, line.find_first_of(U"~∼˜|", statement.left.kind == Syntax::Kind::Name
                                                       ? 0
                                                       : line.find_first_of(U"~∼˜")));
    const std::size_t first = left.find_first_not_of(U" \t");
    result_.response = encodeUtf8(left.substr(first, left.find_last_not_of(U" \t") + 1 - first));
    if (const Column* column = scope_->script().column(result_.response))
      result_.response = column->header;
    if (index_ == nullptr && placing_.size() == 1)
      prepareCurve(**placing_.begin());
    else if (index_ == nullptr && placing_.empty() && spreading_.empty())
      prepareDensity();
    else
      prepareRows();
  }

  /// `inputs` has all of the graph's in each column.
  Prediction run(const Matrix& inputs, double level, Index simulated) {
    if (result_.form == "density")
      drawDensities(inputs);
    else if (mixtures_.front().isNamed())
      drawBand(inputs, level, simulated);
    return std::move(result_);
  }

 private:
  /// Tells the columns that move an observation from those that only set its spread.
  void sortColumns(const Syntax& x, bool isSpread) {
    if (holdsLaw(x)) {
      for (std::size_t i = 0; i < x.operands.size(); ++i)
        sortColumns(x.operands[i], x.kind == Syntax::Kind::Distribution &&
                                       findLaw(x.text)->arguments()[i]->isSpread);
      return;
    }
    const Script& script = scope_->script();
    script.forEachUse(x, *statement_, [&](const Syntax& name, const Statement& /*within*/) {
      if (index_ == nullptr && script.meaningOf(name.text) != nullptr)
        index_ = script.indexOf(name);
      const Column* column = script.column(name.text);
      if (column != nullptr && column->key != statement_->key &&
          (column->numbers.array() != column->numbers[0]).any())
        (isSpread ? spreading_ : placing_).insert(column);
    });
  }

  /// Successes out of differing numbers of trials are shown as shares.
  [[nodiscard]] Expr unitOf(const Mixture& mixture) const {
    const Component& first = mixture.components.front();
    const bool isShare = first.law->family == &families::binomial && !spreading_.empty() &&
                         first.arguments[0].value.isData();
    return isShare ? first.arguments[0].value : scope_->graph().constant(1);
  }

  void takeData(const std::vector<Index>& rows, FunctionRef<double(Index)> placeOf) {
    View view = scope_->viewOf(*statement_, rows);
    const auto [observed, mixture] = scope_->observe(*statement_, view);
    const Expr unit = unitOf(mixture);
    const Vector values = view.table.valuesOf(observed / unit);
    const Component& first = mixture.components.front();
    const bool hasErrors = first.law->family == &families::normal &&
                           first.arguments[1].value.isData() && first.arguments[1].value.isPerRow();
    const Vector errors = hasErrors ? view.table.valuesOf(first.arguments[1].value) : Vector();
    result_.isDiscrete = mixture.isDiscrete();
    if (!unit.is(1)) result_.response += ", as a share of the trials";
    for (Index i = 0; i < values.size(); ++i) {
      if (!std::isfinite(values[i])) continue;
      (rows[i] < seen_ ? result_.seen : result_.unseen).add(placeOf(rows[i]), values[i]);
      if (hasErrors && rows[i] < seen_) result_.errors.push_back(errors[i]);
    }
  }

  void addPlace(double place, View& view) {
    places_.push_back(place);
    mixtures_.push_back(scope_->mixtureOf(*statement_, view, scope_->graph().constant(0)));
  }

  void prepareCurve(const Column& covariate) {
    result_.form = "curve";
    result_.covariate = covariate.header;
    takeData(spreadOver(count_, mostShown), [&](Index row) { return covariate.numbers[row]; });
    Graph& graph = scope_->graph();
    std::map<std::string, Expr> typical;
    for (const Column* column : spreading_) {
      std::vector<double> values(column->numbers.begin(), column->numbers.end());
      typical[column->key] = graph.constant(orderStatistic(values, 0.5));
    }
    for (const double place :
         evenlySpaced({covariate.numbers.minCoeff(), covariate.numbers.maxCoeff()}, curvePoints)) {
      View view = scope_->viewOf(*statement_, {0});
      view.known = typical;
      view.known[covariate.key] = graph.constant(place);
      try {
        addPlace(place, view);
      } catch (const InputError&) {
        // Between the rows there may be no distribution, as for half a trial.
        places_.pop_back();
      }
    }
    if (places_.size() > curvePoints / 2) return;
    result_ = {.response = result_.response};
    places_.clear();
    mixtures_.clear();
    prepareRows();
  }

  void prepareRows() {
    result_.form = "rows";
    result_.covariate = index_ != nullptr ? index_->header : "row";
    const std::vector<Index> rows = spreadOver(count_, mostPredicted);
    takeData(rows, [](Index row) { return static_cast<double>(row + 1); });
    for (const Index row : rows) {
      View view = scope_->viewOf(*statement_, {row});
      addPlace(static_cast<double>(row + 1), view);
      if (index_ != nullptr) result_.labels.push_back(index_->labelOf(row));
    }
  }

  void prepareDensity() {
    result_.form = "density";
    std::vector<Index> rows(count_);
    std::iota(rows.begin(), rows.end(), 0);
    takeData(rows, [](Index /*row*/) { return 0.0; });
    View view = scope_->viewOf(*statement_, {0});
    variable_ = scope_->spareInput();
    mixtures_.push_back(scope_->mixtureOf(*statement_, view, variable_));
  }

  void drawBand(const Matrix& inputs, double level, Index simulated) {
    result_.draws.resize(std::min(curvesDrawn, inputs.cols()));
    const Index repeats = (simulated + inputs.cols() - 1) / inputs.cols();
    for (std::size_t at = 0; at < places_.size(); ++at) {
      Drawer drawer(mixtures_[at], model_->support, *budget_);
      const double unit = unitOf(mixtures_[at]).constant().value_or(1);
      // The same random numbers at each place keep the band smooth.
      Random random(1);
      std::vector<double> centres;
      std::vector<double> values;
      for (Index draw = 0; draw < inputs.cols(); ++draw) {
        drawer.moveTo(inputs.col(draw));
        const double centre = drawer.centre() / unit;
        if (!std::isfinite(centre)) continue;
        centres.push_back(centre);
        if (draw < std::ssize(result_.draws)) result_.draws[draw].add(places_[at], centre);
        for (Index repeat = 0; repeat < repeats; ++repeat) values.push_back(drawer(random) / unit);
      }
      std::erase_if(values, [](double value) { return !std::isfinite(value); });
      if (values.empty()) continue;
      result_.mean.add(places_[at], asVector(centres).mean());
      result_.low.add(places_[at], orderStatistic(values, (1 - level) / 2));
      result_.high.add(places_[at], orderStatistic(values, (1 + level) / 2));
    }
  }

  /// Holds the data, with the body of the predictions.
  Span densityView(const Matrix& inputs) {
    std::vector<double> values = result_.seen.y;
    values.insert(values.end(), result_.unseen.y.begin(), result_.unseen.y.end());
    const Span half{orderStatistic(values, 0.25), orderStatistic(values, 0.75)};
    Span view{std::ranges::min(values), std::ranges::max(values)};
    const Span reach = padded(half, tailReach);
    if (half[0] < half[1]) view = {std::max(view[0], reach[0]), std::min(view[1], reach[1])};
    constexpr std::size_t plenty = 20;
    if (values.size() < plenty && mixtures_[0].isNamed()) {
      Drawer drawer(mixtures_[0], model_->support, *budget_);
      Random random(1);
      values.clear();
      for (const auto& point : inputs.colwise()) {
        drawer.moveTo(point);
        if (const double value = drawer(random); std::isfinite(value)) values.push_back(value);
      }
      if (!values.empty())
        view = hull(view, {orderStatistic(values, 0.02), orderStatistic(values, 0.98)});
    }
    return view[0] < view[1] ? padded(view, 0.1) : Span{view[0] - 1, view[1] + 1};
  }

  void drawDensities(const Matrix& inputs) {
    Span view = densityView(inputs);
    std::vector<double> places = evenlySpaced(view, densityPoints);
    auto bars = static_cast<int>(std::clamp(2 * std::sqrt(static_cast<double>(count_)), 8.0, 50.0));
    if (result_.isDiscrete) {
      const double step = std::ceil(length(view) / densityPoints);
      const double first = std::max(0.0, std::floor(view[0]));
      bars = static_cast<int>(std::ceil((view[1] - first) / step)) + 1;
      places = evenlySpaced({first, first + step * (bars - 1)}, bars);
      for (double& place : places) place = std::round(place);
      view = {first - step / 2, places.back() + step / 2};
    }
    result_.histogram = histogramOf(result_.seen.y, view, bars);
    for (Curve* data : {&result_.seen, &result_.unseen}) {
      Curve rug;
      for (const Index i : spreadOver(std::ssize(data->y), mostShown)) rug.add(data->y[i], 0);
      *data = rug;
    }
    const Expr logDensity = mixtures_[0].logDensity(variable_, model_->support);
    Evaluator<double, batchSize> evaluator({&logDensity, 1},
                                           static_cast<int>(variable_.node().value), *budget_);
    const Index used = std::min<Index>(inputs.cols(), 4 * curvesDrawn);
    result_.mean = {places, std::vector<double>(places.size())};
    for (Index draw = 0; draw < used; ++draw) {
      for (int i = 0; i < inputs.rows(); ++i) evaluator.hold(i, inputs(i, draw));
      Curve curve{places, places};
      evaluator.runOver(places, curve.y.data());
      for (double& value : curve.y) value = std::isfinite(std::exp(value)) ? std::exp(value) : 0;
      // A density of one's own need not have been typed with its constant.
      const double total = mixtures_[0].isNamed() ? 1 : asVector(curve.y).mean() * length(view);
      for (std::size_t i = 0; i < places.size() && total > 0; ++i)
        result_.mean.y[i] += (curve.y[i] /= total) / static_cast<double>(used);
      if (draw < curvesDrawn) result_.draws.push_back(std::move(curve));
    }
  }

  const Model* model_;
  Scope* scope_;
  const Statement* statement_;
  Index count_;
  Index seen_;
  Budget* budget_;
  std::set<const Column*> placing_;
  std::set<const Column*> spreading_;
  const Column* index_ = nullptr;
  /// The distribution of an observation at each place.
  std::vector<double> places_;
  std::vector<Mixture> mixtures_;
  Expr variable_;
  Prediction result_;
};

}  // namespace

std::vector<Prediction> predictionsOf(const Model& model, const Matrix& draws, Index rows,
                                      double level, Budget& budget, Index simulated) {
  Scope& scope = *model.structure->scope;
  std::vector<Predictor> predictors;
  for (const Statement& statement : scope.script().statements()) {
    if (statement.kind == Statement::Kind::Observation && predictors.size() < mostStatements &&
        scope.rowsOf(statement) > 0)
      predictors.emplace_back(model, statement, rows, budget);
  }
  std::vector<Prediction> predictions;
  std::vector<Expr> readers;
  for (const Reading& reading : scope.readings())
    readers.push_back(scope.graph().input(reading.input));
  const Matrix inputs = withSolutions(model, readers, draws);
  predictions.reserve(predictors.size());
  for (Predictor& predictor : predictors)
    predictions.push_back(predictor.run(inputs, level, simulated));
  return predictions;
}

}  // namespace plab
