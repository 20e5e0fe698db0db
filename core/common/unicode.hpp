#pragma once

#include <string>
#include <string_view>

namespace plab {

/// The code points of UTF-8 text. Malformed bytes become U+FFFD.
std::u32string decodeUtf8(std::string_view text);
std::string encodeUtf8(std::u32string_view codePoints);

}  // namespace plab
