#include "features/trouble.hpp"

#include "common/checks.hpp"

namespace plab {

ConvergenceError explained(const Trouble& trouble) {
  const std::string place =
      "u" + (trouble.unknown > 0 ? show(trouble.unknown) : "") + " = " + show(trouble.at);
  const auto words = [&]() -> std::string {
    switch (trouble.cause) {
      case Trouble::Cause::Oscillation:
        return "The formula oscillates too often to follow, as near " + place +
               ". Give a bounded support that holds fewer waves, or a prior with lighter tails.";
      case Trouble::Cause::Rounding:
        return "Near " + place +
               " the formula loses its digits: it subtracts nearly equal numbers, or overflows. "
               "Simplify that part by hand, or give a support that leaves the place out.";
      case Trouble::Cause::Tail:
        return "The tail toward " + place +
               " falls too slowly to integrate, and by no steady power. Give a bounded support, or "
               "use the logarithm as the unknown.";
      case Trouble::Cause::Pole:
        return "The pole at " + place +
               " is too near the edge of being integrable, and follows no steady power. Give a "
               "support that stops short of it, or use the logarithm as the unknown.";
      case Trouble::Cause::Sharpness: break;
    }
    return "Near " + place +
           " the formula changes faster than floating-point numbers can follow. Use more noise, "
           "or shift the unknown so that this place is at 0.";
  };
  const double digits = std::floor(-std::log10(trouble.relativeError));
  return ConvergenceError{
      words() + (digits >= 1 && digits < 20
                     ? " The integral reached " + counted(static_cast<Index>(digits), "digit") + "."
                     : "")};
}

}  // namespace plab
