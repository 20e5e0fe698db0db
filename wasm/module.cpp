#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <unordered_map>

#include "common/checks.hpp"
#include "common/dense.hpp"
#include "dispatch.hpp"

// Loops over JavaScript arrays, from arrays.js: a crossing per number would cost more than the
// solve.
extern "C" {
int arrayLength(emscripten::EM_VAL value);
bool copyNumbers(emscripten::EM_VAL array, double* target, int count);
bool copyRows(emscripten::EM_VAL array, double* target, int rows, int columns);
emscripten::EM_VAL numbersAt(const double* source, int count);
emscripten::EM_VAL rowsAt(const double* source, int rows, int columns);
}

namespace plab::binding {
namespace {

using emscripten::val;

/// Deep enough for any input, and an end to objects that contain themselves.
constexpr int deepest = 24;
constexpr double mostElements = 1e6;

class Importer {
 public:
  Value import(const val& source, int depth = 0) {
    if (source.isNumber()) return {source.as<double>()};
    if (source.isString()) return {source.as<std::string>()};
    if (source.isNull() || source.isUndefined()) return {};
    if (source.isTrue() || source.isFalse()) return {source.isTrue()};
    if (depth > deepest || ++elements_ > mostElements)
      return {Unsupported{"is nested too deeply or has too many parts."}};
    if (const int length = arrayLength(source.as_handle()); length >= 0)
      return importArray(source, length, depth);
    const auto type = source.typeOf().as<std::string>();
    if (type != "object") return {Unsupported{"a " + type}};

    Object members;
    const val keys = val::global("Object").call<val>("keys", source);
    for (int i = 0, count = arrayLength(keys.as_handle()); i < count; ++i) {
      const val member = source[keys[i]];
      if (!member.isUndefined())
        members.push_back({keys[i].as<std::string>(), import(member, depth + 1)});
    }
    return {std::move(members)};
  }

 private:
  Value importArray(const val& source, int length, int depth) {
    const int width = length == 0 ? -1 : arrayLength(source[0].as_handle());
    const double entries = static_cast<double>(length) * std::max(width, 1);
    if (entries > limits::matrixEntries) {
      return {Unsupported{"has " + show(entries) + " entries; the limit is " +
                          show(limits::matrixEntries) + "."}};
    }
    if (width < 0) {
      Vector numbers(length);
      if (copyNumbers(source.as_handle(), numbers.data(), length)) return {std::move(numbers)};
    } else {
      Matrix rows(width, length);
      if (copyRows(source.as_handle(), rows.data(), length, width)) return {transposed(rows)};
    }
    if (length > mostElements) return {Unsupported{"a long array that holds more than numbers"}};
    List elements;
    elements.reserve(length);
    for (int i = 0; i < length; ++i) elements.push_back(import(source[i], depth + 1));
    return {std::move(elements)};
  }

  double elements_ = 0;
};

/// Decoding the same few names again at each call would take longer than their values do.
val keyFor(const std::string& name) {
  constexpr std::size_t mostKept = 2000;
  static std::unordered_map<std::string, val> keys;
  if (const auto known = keys.find(name); known != keys.end()) return known->second;
  if (keys.size() >= mostKept) keys.clear();
  return keys.emplace(name, val::u8string(name.c_str())).first->second;
}

struct Exporter {
  val operator()(const Value& value) const { return std::visit(*this, value.data); }
  val operator()(std::monostate /*nothing*/) const { return val::null(); }
  val operator()(const Unsupported& /*never*/) const { return val::null(); }
  val operator()(bool truth) const { return val(truth); }
  val operator()(double number) const { return val(number); }
  val operator()(const std::string& text) const { return val(text); }
  val operator()(const Vector& numbers) const {
    return val::take_ownership(numbersAt(numbers.data(), numbers.size()));
  }
  val operator()(const Matrix& numbers) const {
    return val::take_ownership(rowsAt(transposed(numbers).data(), numbers.rows(), numbers.cols()));
  }

  val operator()(const List& elements) const {
    val array = val::array();
    for (std::size_t i = 0; i < elements.size(); ++i) array.set(i, (*this)(elements[i]));
    return array;
  }

  val operator()(const Object& members) const {
    val object = val::object();
    for (const Member& member : members) object.set(keyFor(member.key), (*this)(member.value));
    return object;
  }
};

val call(const std::string& name, const val& input) {
  val outcome;
  dispatch(
      name, [&] { return Importer().import(input); },
      [&](const Value& value) { outcome = Exporter()(value); });
  return outcome;
}
val calls() { return val::array(callNames()); }
std::string simd() { return Eigen::SimdInstructionSetsInUse(); }

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::function("call", call);
  emscripten::function("calls", calls);
  emscripten::function("simd", simd);
}

}  // namespace plab::binding
