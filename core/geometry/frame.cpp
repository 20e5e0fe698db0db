#include "geometry/frame.hpp"

#include "common/checks.hpp"
#include "geometry/bands.hpp"

namespace plab {
namespace {

/// On the line a frame leaves out this much mass at each end. A heavy tail is cut sooner, where a
/// Gaussian with the same body would end: `tailReach` of the body's length beyond it.
constexpr double tailMass = 5e-4;
constexpr double bodyTailMass = 0.04;
constexpr double tailReach = 0.6;
/// In the plane it holds this share of the mass that lies within so many sds or, if there are none,
/// widths of the summit.
constexpr double framedMass = 0.98;
constexpr double searchedSds = 4.5;
constexpr double searchedWidths = 8;
/// In a drag, a frame may become this many times smaller than its view.
constexpr double mostShrinkage = 10;

Box frameOnLine(const Distribution& distribution, double padding) {
  const Span body{distribution.quantile(bodyTailMass), distribution.quantile(bodyTailMass, true)};
  const Span reach = padded(body, tailReach);
  const Span frame{std::max(distribution.quantile(tailMass), reach[0]),
                   std::min(distribution.quantile(tailMass, true), reach[1])};
  return {padded(frame, padding), Span{0, 1}};
}

Box frameInPlane(const Distribution& distribution, double padding) {
  const Landmark summit = distribution.summit();
  const Point& widths = distribution.features().landmarks.front().width;
  const bool tame = distribution.covariance() && distribution.covariance()->allFinite();
  Box wide;
  for (int i = 0; i < 2; ++i) {
    const double centre = tame ? distribution.mean().value()[i] : summit.at[i];
    const double reach = tame ? searchedSds * std::sqrt(distribution.covariance().value()(i, i))
                              : searchedWidths * widths[i];
    wide[i] = padded({centre - reach, centre + reach}, 0);
  }
  Box frame{Span{summit.at[0], summit.at[0]}, Span{summit.at[1], summit.at[1]}};
  const Region band = roughBandOf(distribution.logDensityEverywhere(), wide, framedMass,
                                  distribution.workspace().budget);
  for (const Curve& ring : band.rings) {
    frame = hull(frame, {Span{std::ranges::min(ring.x), std::ranges::max(ring.x)},
                         Span{std::ranges::min(ring.y), std::ranges::max(ring.y)}});
  }
  return length(frame[0]) > 0 && length(frame[1]) > 0
             ? Box{padded(frame[0], padding), padded(frame[1], padding)}
             : wide;
}

}  // namespace

Box frameOf(const Distribution& distribution, const Look& look) {
  return distribution.dimension() == 1 ? frameOnLine(distribution, look.linePadding)
                                       : frameInPlane(distribution, look.planePadding);
}

Box hull(const Box& a, const Box& b) { return {hull(a[0], b[0]), hull(a[1], b[1])}; }

Box viewInDrag(Box view, const Box& frame) {
  for (int i = 0; i < 2; ++i) {
    const bool isLost = mostShrinkage * length(frame[i]) < length(view[i]);
    view[i] = isLost ? padded(frame[i], 0.75) : hull(view[i], frame[i]);
  }
  return view;
}

Box checkedView(const Box& view) {
  for (const Span& span : view) {
    checkSpan("view", span);
    checkDrawable("view", Eigen::Vector2d(span[0], span[1]));
  }
  return view;
}

Box viewOf(const std::optional<Box>& asked, const Box& frame, int dimension, const Look& look) {
  if (asked) return checkedView(*asked);
  Box view = frame;
  const int shorter = length(frame[0]) < length(frame[1]) ? 0 : 1;
  const double excess = length(frame[1 - shorter]) / length(frame[shorter]);
  if (dimension == 2 && excess < look.squareUpTo)
    view[shorter] = padded(frame[shorter], (excess - 1) / 2);
  return view;
}

}  // namespace plab
