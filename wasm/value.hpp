#pragma once

#include <string>
#include <variant>
#include <vector>

#include "common/types.hpp"

namespace plab::binding {

struct Value;
struct Member;

using List = std::vector<Value>;
using Object = std::vector<Member>;

/// Something that no call accepts, such as a function, described for the message.
struct Unsupported {
  std::string description;
};

/// Plain data on its way in or out. Arrays of numbers, and arrays of equally long such arrays, are
/// held in bulk. JavaScript and the native tests' JSON both go through it, so both meet one reader.
struct Value {
  std::variant<std::monostate, bool, double, std::string, Vector, Matrix, List, Object, Unsupported>
      data;
};

struct Member {
  std::string key;
  Value value;
};

}  // namespace plab::binding
