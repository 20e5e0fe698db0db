#include "dispatch.hpp"

#include "calls.hpp"
#include "read.hpp"
#include "write.hpp"

namespace plab::binding {
namespace {

template <class Result, class Input>
Value run(Result (*function)(const Input&), Value& value) {
  Input input{};
  read(value, {}, input);
  Result result = function(input);
  return write(result);
}

Value wrapped(std::string_view key, Value content) {
  Object members;
  members.push_back({std::string(key), std::move(content)});
  return {std::move(members)};
}

struct Failure {
  std::string name;
  std::string message;
  std::optional<std::string> field{};
  std::optional<FormulaPlace> place{};
  std::optional<DataPlace> cell{};
};

Value failed(Failure failure) { return wrapped("error", write(failure)); }

}  // namespace

std::vector<std::string> callNames() {
  std::vector<std::string> names;
  forEachCall([&](const char* name, auto /*function*/) { names.emplace_back(name); });
  return names;
}

// An exception that escaped into JavaScript would leak WebAssembly stack each time.
void dispatch(std::string_view name, FunctionRef<Value()> fetch,
              FunctionRef<void(const Value&)> deliver) {
  try {
    Value input = fetch();
    std::optional<Value> result;
    forEachCall([&](std::string_view candidate, auto function) {
      if (candidate == name) result = run(function, input);
    });
    if (result)
      deliver(wrapped("result", std::move(*result)));
    else
      deliver(failed({"Error", "There is no call named " + std::string(name) + "."}));
  } catch (const InputError& error) {
    deliver(failed({"InputError", error.what(), error.field(), error.place(), error.cell()}));
  } catch (const ConvergenceError& error) {
    deliver(failed({"ConvergenceError", error.what()}));
  } catch (const std::bad_alloc&) {
    deliver(failed(
        {"ConvergenceError", "There is not enough memory for this. Try a smaller problem."}));
  } catch (const std::exception& error) {
    deliver(failed({"Error", std::string("The engine met a fault of its own: ") + error.what()}));
  }
}

}  // namespace plab::binding
