// Prints the TypeScript declarations of the engine's calls.

#include <cstdio>
#include <set>

#include "calls.hpp"
#include "shapes.hpp"

namespace plab::binding {
namespace {

/// An input may leave a Nullable out and may be read-only; a result holds null there.
enum class Use : std::uint8_t { Input, Result };

template <class T>
std::string nameOf() {
  const std::string signature = __PRETTY_FUNCTION__;
  const std::size_t start = signature.rfind("::") + 2;
  return signature.substr(start, signature.find_first_of("];", start) - start);
}

class Declarations {
 public:
  template <class Result, class Input>
  void addCall(const std::string& name, Result (*)(const Input&)) {
    calls_ += "  " + name + "(input: " + typeOf<Input>(Use::Input) +
              "): " + typeOf<Result>(Use::Result) + ";\n";
  }

  [[nodiscard]] std::string text() const {
    return "// Generated from the core's structs.\n\n" + records_ + "export interface Calls {\n" +
           calls_ + "}\n";
  }

 private:
  template <class T>
  std::string typeOf(Use use) {
    const std::string array = use == Use::Input ? "ReadonlyArray<" : "Array<";
    const std::string numbers = use == Use::Input ? "ArrayLike<number>" : "number[]";
    if constexpr (std::is_same_v<T, bool>) {
      return "boolean";
    } else if constexpr (std::is_arithmetic_v<T>) {
      return "number";
    } else if constexpr (std::is_same_v<T, std::string>) {
      return "string";
    } else if constexpr (std::is_same_v<T, Vector> || std::is_same_v<T, std::vector<double>>) {
      return std::string(numbers);
    } else if constexpr (std::is_same_v<T, Matrix>) {
      return array + numbers + ">";
    } else if constexpr (Nullable<T>) {
      return typeOf<Held<T>>(use) + " | null";
    } else if constexpr (isA<T, std::map>) {
      return "Record<string, " + typeOf<typename T::mapped_type>(use) + ">";
    } else if constexpr (isA<T, std::variant>) {
      return [&]<class... Each>(std::variant<Each...>*) {
        return (... + (" | " + typeOf<Each>(use))).substr(3);
      }(static_cast<T*>(nullptr));
    } else if constexpr (isTuple<T>) {
      std::string list = typeOf<typename T::value_type>(use);
      for (std::size_t i = 1; i < std::tuple_size_v<T>; ++i)
        list += ", " + typeOf<typename T::value_type>(use);
      return (use == Use::Input ? "readonly [" : "[") + list + "]";
    } else if constexpr (Sequence<T>) {
      return array + typeOf<typename T::value_type>(use) + ">";
    } else {
      return declare<T>(use);
    }
  }

  template <Record T>
  std::string declare(Use use) {
    if (!declared_.insert(nameOf<T>()).second) return nameOf<T>();
    std::string fields;
    T sample{};
    boost::pfr::for_each_field_with_name(sample, [&]<class Field>(std::string_view name, Field&) {
      const bool optional = Nullable<Field> && use == Use::Input;
      fields += "  " + std::string(name) + (optional ? "?: " : ": ") + typeOf<Field>(use) +
                (optional ? " | undefined;\n" : ";\n");
    });
    records_ += "export interface " + nameOf<T>() + " {\n" + fields + "}\n\n";
    return nameOf<T>();
  }

  std::set<std::string> declared_;
  std::string records_;
  std::string calls_;
};

}  // namespace
}  // namespace plab::binding

int main() {
  plab::binding::Declarations declarations;
  plab::binding::forEachCall(
      [&](const char* name, auto function) { declarations.addCall(name, function); });
  return std::fputs(declarations.text().c_str(), stdout) < 0 ? 1 : 0;
}
