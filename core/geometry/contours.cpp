#include "geometry/contours.hpp"

#include "common/spans.hpp"
#include "formula/grid_values.hpp"

namespace plab {
namespace {

struct GridPoint {
  Index i;
  Index j;

  GridPoint operator+(GridPoint other) const { return {i + other.i, j + other.j}; }
  bool operator==(const GridPoint&) const = default;
};

struct Rows {
  Index first;
  Index end;
};

/// Walks around regions with the inside on the left. Everything beyond the grid is outside, so
/// every ring closes.
class Tracer {
 public:
  Tracer(const Field& field, double level, FunctionRef<bool(const Point&)> isFinite)
      : field_(field), level_(level), isFinite_(isFinite), entered_(field.values.size()) {}

  /// `reaches` bounds the rows that may be inside, in each column.
  Region run(const std::vector<Rows>& reaches) {
    Region region{.level = level_};
    for (Index j = 0; j < field_.values.cols(); ++j) {
      bool wasInside = false;
      for (Index i = reaches[j].first; i < reaches[j].end; ++i) {
        const bool inside = field_.values(i, j) >= level_;
        if (inside && !wasInside && entered_[indexOf({i, j})] == 0)
          region.rings.push_back(ringFrom({i, j}));
        wasInside = inside;
      }
    }
    return region;
  }

 private:
  [[nodiscard]] Index indexOf(GridPoint at) const { return at.i + at.j * field_.values.rows(); }
  [[nodiscard]] bool onGrid(GridPoint at) const {
    return at.i >= 0 && at.j >= 0 && at.i < field_.values.rows() && at.j < field_.values.cols();
  }
  [[nodiscard]] bool isInside(GridPoint at) const {
    return onGrid(at) && field_.values(at.i, at.j) >= level_;
  }

  [[nodiscard]] Point crossing(GridPoint from, GridPoint outward) const {
    const auto at = [&](double share) {
      return field_.pointAt(static_cast<double>(from.i) + share * static_cast<double>(outward.i),
                            static_cast<double>(from.j) + share * static_cast<double>(outward.j));
    };
    const GridPoint to = from + outward;
    if (!onGrid(to)) return at(1);
    const double inner = field_.values(from.i, from.j);
    const double outer = field_.values(to.i, to.j);
    if (outer > -infinity) return at(inner < infinity ? (inner - level_) / (inner - outer) : 0.5);
    Span edge{0, 1};
    for (int halving = 0; halving < 5; ++halving)
      edge[isFinite_(at(middle(edge))) ? 0 : 1] = middle(edge);
    return at(middle(edge));
  }

  /// Points closer than a hundredth of the box add nothing to a straight stretch but drawing time.
  void extend(Curve& ring, const Point& next) const {
    const std::size_t size = ring.x.size();
    if (size >= 2) {
      const auto from = [&](std::size_t i) {
        return Point{(next[0] - ring.x[i]) / length(field_.box[0]),
                     (next[1] - ring.y[i]) / length(field_.box[1])};
      };
      const Point chord = from(size - 2);
      const Point last = from(size - 1);
      const double span = std::sqrt(square(chord[0]) + square(chord[1]));
      if (span < 0.015 && std::abs(chord[0] * last[1] - chord[1] * last[0]) < 7e-4 * span) {
        ring.x.pop_back();
        ring.y.pop_back();
      }
    }
    ring.add(next[0], next[1]);
  }

  /// Diagonal neighbours count as joined, which keeps a thin slanted ridge in one piece.
  Curve ringFrom(GridPoint start) {
    constexpr GridPoint west{-1, 0};
    Curve ring;
    GridPoint at = start;
    GridPoint outward = west;
    for (bool closed = false; !closed; closed = at == start && outward == west) {
      if (outward == west) entered_[indexOf(at)] = 1;
      extend(ring, crossing(at, outward));
      const GridPoint ahead{-outward.j, outward.i};
      if (isInside(at + ahead + outward)) {
        at = at + ahead + outward;
        outward = {-ahead.i, -ahead.j};
      } else if (isInside(at + ahead)) {
        at = at + ahead;
      } else {
        outward = ahead;
      }
    }
    return ring;
  }

  const Field& field_;
  double level_;
  FunctionRef<bool(const Point&)> isFinite_;
  std::vector<char> entered_;
};

}  // namespace

Point Field::pointAt(double i, double j) const {
  return {box[0][0] + length(box[0]) * i / static_cast<double>(values.rows() - 1),
          box[1][0] + length(box[1]) * j / static_cast<double>(values.cols() - 1)};
}

Field sampleField(Expr function, const Box& box, Index size, Budget& budget) {
  const std::vector<double> xs = evenlySpaced(box[0], static_cast<int>(size));
  const std::vector<double> ys = evenlySpaced(box[1], static_cast<int>(size));
  Evaluator<double, batchSize> evaluator({&function, 1}, 0, budget);
  Field field{box, valuesOnGrid(evaluator, xs, ys)};
  for (Index j = 0; j < size; ++j) {
    if (!std::isnan(field.values.col(j).sum())) continue;
    for (Index i = 0; i < size; ++i) {
      if (!std::isnan(field.values(i, j))) continue;
      field.undefinedAt = Point{xs[i], ys[j]};
      field.values(i, j) = -infinity;
    }
  }
  return field;
}

std::vector<Region> regionsAbove(const Field& field, const std::vector<double>& levels,
                                 FunctionRef<bool(const Point&)> isFinite) {
  std::vector<Region> regions;
  regions.reserve(levels.size());
  // Regions nest, so what lies below one level is not passed over again for a higher one.
  std::vector<Rows> reaches;
  double reached = infinity;
  for (const double level : levels) {
    if (!(level > reached)) reaches.assign(field.values.cols(), {0, field.values.rows()});
    for (Index j = 0; j < field.values.cols(); ++j) {
      const double* column = field.values.col(j).data();
      auto [first, end] = reaches[j];
      while (first < end && column[first] < level) ++first;
      while (first < end && column[end - 1] < level) --end;
      reaches[j] = {first, end};
    }
    reached = level;
    regions.push_back(Tracer(field, level, isFinite).run(reaches));
  }
  return regions;
}

std::vector<Region> regionsAbove(const Field& field, const std::vector<double>& levels) {
  return regionsAbove(field, levels, [](const Point&) { return false; });
}

}  // namespace plab
