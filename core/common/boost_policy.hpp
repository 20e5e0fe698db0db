#pragma once

#include <boost/math/policies/policy.hpp>

namespace plab {

/// Callers check arguments and results themselves. Boost's throwing policies would pull iostreams
/// into the WebAssembly, where its promotion to long double would also run in software.
using BoostPolicy = boost::math::policies::policy<
    boost::math::policies::domain_error<boost::math::policies::ignore_error>,
    boost::math::policies::pole_error<boost::math::policies::ignore_error>,
    boost::math::policies::overflow_error<boost::math::policies::ignore_error>,
    boost::math::policies::evaluation_error<boost::math::policies::ignore_error>,
    boost::math::policies::rounding_error<boost::math::policies::ignore_error>,
    boost::math::policies::promote_double<false>>;

}  // namespace plab
