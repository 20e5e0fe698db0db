#pragma once

#include <cmath>

namespace plab {

// The distances and depths that the searches and the quadrature must agree on.

/// How far from an anchor an infinite range is integrated before its cap takes over, and how close
/// to one. Fourth powers of both are still doubles.
inline constexpr double farthest = 1e60;
inline constexpr double nearest = 1e-75;
/// A range reaches at least this many times as far as its features, so that their place and width
/// no longer bend the tail's power law.
inline constexpr double reachOverFeature = 1e9;
/// A feature is at least this many times as wide as the nearest approach, to leave room for panels.
inline constexpr double widthOverApproach = 1e5;

/// In the plane, what lies this far below the summit's log density is nothing: e⁻⁷⁰⁰ is about the
/// least double.
inline constexpr double floorDepth = 700;
/// A slice this far down is not refined. It still stands clear of the floor, which cuts its tails.
inline constexpr double unrefinedDepth = floorDepth - 200;
/// Slices down to here get all their digits: a moment's weight can lift them back into view.
inline constexpr double preciseDepth = floorDepth - 600;

/// A peak's height times its width overstates its mass by at most e⁵, for any shape that the search
/// for widths accepts. Less that, it is a safe lower bound.
inline constexpr double peakMassDiscount = 5;

/// The distance from a switch at which padded bounds no longer straddle it: some 10⁴ last places,
/// which is room for the padding of a long formula.
inline double guardAt(double point) { return 1e-11 * std::abs(point) + nearest; }

}  // namespace plab
