#pragma once

#include <string_view>

#include "common/function_ref.hpp"
#include "value.hpp"

namespace plab::binding {

std::vector<std::string> callNames();

/// Fetches a call's input, runs it and hands `{result}` to `deliver`. If any of the three fails, it
/// hands over `{error: {name, message, field, …}}`. It does not throw.
void dispatch(std::string_view name, FunctionRef<Value()> fetch,
              FunctionRef<void(const Value&)> deliver);

}  // namespace plab::binding
