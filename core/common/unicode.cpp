#include "common/unicode.hpp"

#include <boost/nowide/utf/convert.hpp>

namespace plab {

std::u32string decodeUtf8(std::string_view text) {
  return boost::nowide::utf::convert_string<char32_t>(text.data(), text.data() + text.size());
}

std::string encodeUtf8(std::u32string_view codePoints) {
  return boost::nowide::utf::convert_string<char>(codePoints.data(),
                                                  codePoints.data() + codePoints.size());
}

}  // namespace plab
