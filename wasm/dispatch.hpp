#pragma once

#include <string_view>

#include "value.hpp"

namespace plab::binding {

std::vector<std::string> callNames();

/// Runs a call, and returns `{result}` or `{error: {name, message, field, …}}`. It does not throw.
Value dispatch(std::string_view name, Value input);

}  // namespace plab::binding
