#include "scenes/kept.hpp"

#include <bit>
#include <boost/pfr/core.hpp>

namespace plab {
namespace {

/// Writes plain data as bytes. Whatever may vary in size or in kind says which it has first.
struct Fingerprint {
  std::string bytes;

  void add(double number) {
    const auto letters = std::bit_cast<std::array<char, sizeof number>>(number);
    bytes.append(letters.data(), letters.size());
  }
  void add(const std::string& text) {
    add(static_cast<double>(text.size()));
    bytes += text;
  }
  void add(const Density& density) {
    boost::pfr::for_each_field(density, [&](const auto& field) { add(field); });
  }

  template <class... Kinds>
  void add(const std::variant<Kinds...>& choice) {
    add(static_cast<double>(choice.index()));
    std::visit([&](const auto& chosen) { add(chosen); }, choice);
  }
  template <class Value>
  void add(const std::pair<const std::string, Value>& entry) {
    add(entry.first);
    add(entry.second);
  }
  template <class Holder>
  void add(const Holder& holder) {
    if constexpr (std::is_constructible_v<bool, Holder> && !requires { holder.size(); }) {
      bytes += holder ? '1' : '0';
      if (holder) add(*holder);
    } else {
      add(static_cast<double>(holder.size()));
      for (const auto& each : holder) add(each);
    }
  }
};

}  // namespace

std::string fingerprintOf(const Density& density, std::initializer_list<double> numbers) {
  Fingerprint print;
  print.add(density);
  for (const double number : numbers) print.add(number);
  return std::move(print.bytes);
}

}  // namespace plab
