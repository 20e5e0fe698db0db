#include <cmath>
#include <cstdio>
#include <plab/plab.hpp>

int main() try {
  const double bias = plab::coin({.heads = 3, .tosses = 4}).mean;
  const double centre = plab::summarize({.target = {.density = "exp(-|u-2|)"}}).mean.value()[0];
  std::printf("%.4f %.4f\n", bias, centre);
  return std::abs(bias - 2.0 / 3) < 1e-9 && std::abs(centre - 2) < 1e-9 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
