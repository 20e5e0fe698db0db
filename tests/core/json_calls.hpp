#pragma once

#include <nlohmann/json.hpp>

namespace plab::testing {

using nlohmann::json;

/// Runs a call through the reader, the core and the writer that the WebAssembly uses. The outcome
/// is `{result}` or `{error}`.
json callWithJson(const std::string& name, const json& input);

}  // namespace plab::testing
