#pragma once

#include <array>
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <map>
#include <memory>
#include <optional>

#include "value.hpp"

// PFR counts members by initialising them from a stand-in. Through std::optional that reaches
// Eigen's catch-all constructor, whose body does not compile for it. These declarations are never
// called.
template <>
template <>
plab::Vector::Matrix(const boost::pfr::detail::ubiq_lref_constructor&);
template <>
template <>
plab::Matrix::Matrix(const boost::pfr::detail::ubiq_lref_constructor&);

namespace plab::binding {

// A core struct is its own field list: Boost.PFR gives its members' names and types to the reader,
// the writer and the TypeScript declarations alike.

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool isTuple = false;
template <class Element, std::size_t Size>
inline constexpr bool isTuple<std::array<Element, Size>> = true;

template <class T>
concept Nullable = isA<T, std::optional> || isA<T, std::shared_ptr>;
template <class T>
concept Sequence = isA<T, std::vector> || isTuple<T>;
template <class T>
concept Record = std::is_aggregate_v<T> && !isTuple<T>;

template <Record T>
inline constexpr auto namesOf = boost::pfr::names_as_array<T>();

/// The type that a Nullable holds.
template <class T>
using Held = std::remove_cvref_t<decltype(*std::declval<T>())>;

}  // namespace plab::binding
