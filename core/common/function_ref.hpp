#pragma once

#include <type_traits>
#include <utility>

namespace plab {

template <class Signature>
class FunctionRef;

/// A borrowed callable: lets one compiled routine serve every lambda, with no allocation.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, FunctionRef>)
  FunctionRef(const Callable& callable)
      : object_(static_cast<const void*>(&callable)),
        invoke_([](const void* object, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(object))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return invoke_(object_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* object_;
  Result (*invoke_)(const void*, Arguments...);
};

}  // namespace plab
