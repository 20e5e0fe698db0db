#pragma once

#include "density/summary.hpp"
#include "geometry/picture.hpp"
#include "scenes/prediction.hpp"

namespace plab {

/// A typed model, of whose observations only the first `rows` count.
struct ModelProblem {
  Density target;
  std::optional<double> rows{};
};

Model compile(Graph& graph, const ModelProblem& problem);
Index rowsOf(const ModelProblem& problem);
void checkAsked(const std::vector<std::string>& questions, double level);
/// Whether a question is a comparison, whose mean is its probability.
bool isEvent(const Model& model, const FormulaSource& question);

struct ModelInput {
  ModelProblem problem;
  /// Formulas of the unknowns, or comparisons of such.
  std::vector<std::string> questions;
  double level = 0;
  std::optional<Box> view;
  /// In a drag with no `view`, this one is kept while it serves.
  std::optional<Box> lastView{};
  std::optional<Look> look{};
  /// Leaves out, in the plane, the credible intervals and the answers. By default that is done if
  /// the posterior was slow, so that it can be shown before they are asked for.
  std::optional<bool> hurried{};
  /// Allows a Sketch, which starts from the last view. Its numbers are rough.
  std::optional<bool> maySketch{};
};

struct Answer {
  bool isEvent = false;
  DerivedQuantity moments;
};

struct ModelFigure {
  Box view{};
  Summary summary;
  std::optional<Vector> sds;
  std::vector<Span> credible;
  std::vector<Answer> answers;
  Picture posterior;
  /// On the line, a proper prior. In the plane, the posterior's marginals.
  std::optional<Picture> prior;
  std::vector<Curve> marginals;
  /// The part of the posterior's graph, or of the plane, where the first comparison holds.
  std::optional<Picture> event;
  /// In the plane, a place well inside that part, and clear of the posterior if it can be.
  std::optional<Point> eventPlace;
  std::vector<Prediction> predictions;
};

/// Nothing if the model must be sampled: it is beyond quadrature, or in the plane too much work.
std::optional<ModelFigure> modelFigure(const ModelInput& input);

/// The first unknown as the rows come in.
struct ModelHistory {
  /// Against the number of rows: the posterior's median, and its credible interval.
  Curve median;
  Curve low;
  Curve high;
  /// The mean of the first observations so far, if all of them have one distribution.
  Curve sampleMean;
};

struct HistoryInput {
  Density target;
  double level = 0;
};

ModelHistory modelHistory(const HistoryInput& input);

/// Gaussian fits, which are made in unbounded coordinates, as they look in the model's own: the
/// graph of the density on the line, and in the plane the outline at two sds.
struct FitOutlines {
  std::vector<std::string> names;
  std::optional<Curve> laplace;
  std::optional<Curve> reverseKl;
  std::optional<Curve> meanField;
};

FitOutlines modelFits(const ModelProblem& input);

}  // namespace plab
