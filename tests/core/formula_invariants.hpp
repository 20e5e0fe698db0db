#pragma once

#include <optional>
#include <string>

/// What must hold for any text at all. Returns what does not.
std::optional<std::string> brokenInvariant(const std::string& text);
