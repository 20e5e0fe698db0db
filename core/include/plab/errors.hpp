#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace plab {

/// The place in a typed formula that a message points at, counted in code points from 0.
struct FormulaPlace {
  std::string formula;
  std::size_t position = 0;
};

/// Input that the caller can mend. `field` is the top-level input at fault.
class InputError : public std::runtime_error {
 public:
  InputError(std::string field, const std::string& message, std::optional<FormulaPlace> place = {})
      : std::runtime_error(message), field_(std::move(field)), place_(std::move(place)) {}

  [[nodiscard]] const std::string& field() const { return field_; }
  [[nodiscard]] const std::optional<FormulaPlace>& place() const { return place_; }

 private:
  std::string field_;
  std::optional<FormulaPlace> place_;
};

/// The answer could not be had to the documented accuracy within the work budget.
class ConvergenceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace plab
