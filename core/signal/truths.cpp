#include "signal/truths.hpp"

#include <algorithm>

#include "common/checks.hpp"

namespace plab {
namespace {

double inside(double distance, double radius) { return std::abs(distance) < radius ? 1 : 0; }
double bump(double distance, double width) { return std::exp(-square(distance / width) / 2); }

double onLine(const std::string& name, double x) {
  if (name == "smooth") return bump(x - 0.3, 0.08) + 0.6 * bump(x - 0.68, 0.11);
  if (name == "spikes")
    return bump(x - 0.22, 0.005) + 0.7 * bump(x - 0.5, 0.005) + 0.9 * bump(x - 0.58, 0.005) +
           0.5 * bump(x - 0.82, 0.005);
  return inside(x - 0.24, 0.11) + 0.5 * inside(x - 0.52, 0.05) +
         0.8 * std::max(0.0, 1 - std::abs(x - 0.78) / 0.11);
}

double inPlane(const std::string& name, double x, double y) {
  const auto from = [&](double centreX, double centreY) {
    return std::hypot(x - centreX, y - centreY);
  };
  if (name == "smooth") return bump(from(0.38, 0.6), 0.12) + 0.7 * bump(from(0.66, 0.34), 0.09);
  if (name == "spikes")
    return inside(from(0.3, 0.68), 0.04) + inside(from(0.64, 0.58), 0.04) +
           inside(from(0.46, 0.3), 0.04);
  return 0.4 * inside(from(0.5, 0.5), 0.42) + 0.6 * inside(x - 0.3, 0.05) * inside(y - 0.5, 0.2) +
         0.6 * inside(x - 0.6, 0.16) * inside(y - 0.66, 0.05) - 0.4 * inside(from(0.6, 0.36), 0.11);
}

template <class Function>
Vector tabulated(Index side, bool isImage, Function function) {
  Vector values(isImage ? side * side : side);
  const auto centre = [&](Index cell) {
    return (static_cast<double>(cell) + 0.5) / static_cast<double>(side);
  };
  for (Index i = 0; i < values.size(); ++i)
    values[i] = function(centre(i % side), centre(i / side));
  return values;
}

}  // namespace

Vector namedTruth(const std::string& name, Index side, bool isImage) {
  if (name != "steps" && name != "smooth" && name != "spikes")
    throw InputError("truth", "truth must be steps, smooth, spikes or a drawing.");
  return tabulated(side, isImage, [&](double x, double y) {
    return isImage ? inPlane(name, x, y) : onLine(name, x);
  });
}

Vector resampled(const Vector& drawing, Index side, bool isImage) {
  checkAllFinite("truth", drawing);
  const double count = isImage ? std::sqrt(static_cast<double>(drawing.size()))
                               : static_cast<double>(drawing.size());
  if (count < 2 || count != std::trunc(count)) {
    throw InputError("truth",
                     std::string("A drawing needs ") +
                         (isImage ? "a square number of values, at least 4" : "at least 2 values") +
                         ", but has " + show(drawing.size()) + ".");
  }
  return tabulated(side, isImage, [&](double x, double y) {
    if (isImage)
      return drawing[static_cast<Index>(std::floor(x * count) + count * std::floor(y * count))];
    const double position = std::clamp(x * count - 0.5, 0.0, count - 1);
    const Index left = std::min(static_cast<Index>(position), drawing.size() - 2);
    return std::lerp(drawing[left], drawing[left + 1], position - static_cast<double>(left));
  });
}

Vector coarsened(const Vector& fine, Index side, Index factor, bool isImage) {
  Vector coarse = Vector::Zero(isImage ? side * side : side);
  const Index fineSide = side * factor;
  for (Index i = 0; i < fine.size(); ++i)
    coarse[i % fineSide / factor + side * (i / fineSide / factor)] += fine[i];
  return coarse * (static_cast<double>(coarse.size()) / static_cast<double>(fine.size()));
}

}  // namespace plab
