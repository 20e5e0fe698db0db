#pragma once

#include "features/switches.hpp"

#include "quadrature/line.hpp"

namespace plab {

/// The integrand has no value at a point. Whoever built it from a user's formula knows what to say;
/// if it was built from densities that were sound, rounding is to blame.
struct UndefinedAt : ConvergenceError {
  explicit UndefinedAt(const Point& where)
      : ConvergenceError(explained({Trouble::Cause::Rounding, where[0]})), point(where) {}
  Point point;
};

/// Samples a weight and its factors along a line: in doubles, or in double-doubles where interval
/// arithmetic shows that doubles would round too much.
class FormulaSampler final : public Sampler {
 public:
  /// `outputs` is the log weight, then the factors. Rounding error is watched in `sensitive`.
  FormulaSampler(const std::vector<Expr>& outputs, Expr sensitive, std::vector<Expr> switches,
                 int runningInput, double tolerance, Budget& budget);

  void hold(int input, DoubleDouble value);
  /// Samples far below `top` need no extra digits, and those below `floor` count as zero.
  void setLevels(double top, double floor) {
    top_ = top;
    floor_ = floor;
  }

  [[nodiscard]] int components() const override { return static_cast<int>(outputs_.size()); }
  [[nodiscard]] bool isCostly() const override { return hasRows_; }
  const Samples& sample(double origin, const Batch& offsets, int count) override;
  std::optional<double> switchAmong(const Batch& points) override {
    return switches_.among(points);
  }
  Interval boundsAt(double point) override;

 private:
  Interval boundsNear(double point);
  int countAboveFloor(const Batch& points, int count);
  void doubtInfinities(const Batch& points, int count);
  bool needsMoreDigits(const Batch& points, double extent, int count);
  void samplePrecisely(double origin, const Batch& offsets, int count);

  std::vector<Expr> outputs_;
  int runningInput_;
  double tolerance_;
  Budget* budget_;
  Evaluator<double, batchSize> fast_;
  Evaluator<Interval> rounding_;
  /// If so, the rounding is judged from a sample of them, which proves nothing.
  bool hasRows_;
  std::optional<Evaluator<DoubleDouble>> precise_;
  std::optional<Evaluator<Enclosure>> strict_;
  /// Over clusters of rows, for a weight that has many.
  std::optional<Evaluator<Interval>> coarse_;
  Switches switches_;
  std::vector<DoubleDouble> held_{0, 0};
  double top_ = -infinity;
  double floor_ = -infinity;
  Samples samples_{};
};

}  // namespace plab
