#include "soundrose/signal/bands.hpp"

#include <array>
#include <cmath>

namespace soundrose {

std::vector<Band> fractional_octaves(int per_octave, double lowest_hz, double highest_hz) {
  constexpr std::array nominal{10.0, 12.5, 16.0, 20.0, 25.0, 31.5, 40.0, 50.0, 63.0, 80.0};
  const int stride = 3 / per_octave;
  std::vector<Band> bands;
  // Band n is centred on 10^(n / 10) Hz.
  for (int number = 12; number <= 51; number += stride) {
    const double centre_hz =
        nominal.at(number % 10) * std::pow(10, number / 10 - 1);  // NOLINT(bugprone-integer-division)
    if (centre_hz < lowest_hz || centre_hz > highest_hz) continue;
    bands.push_back(
        {std::pow(10, (number - stride / 2.0) / 10), centre_hz, std::pow(10, (number + stride / 2.0) / 10)});
  }
  return bands;
}

Eigen::ArrayXXd band_sums(const Eigen::ArrayXXd& powers, double bin_hz, const std::vector<Band>& bands) {
  Eigen::ArrayXXd sums(bands.size(), powers.cols());
  for (Eigen::Index band = 0; band < sums.rows(); ++band) {
    // Counted from the lower edge of bin 0.
    const auto place = [&](double hertz) { return std::min(hertz / bin_hz + 0.5, static_cast<double>(powers.rows())); };
    const double low = place(bands[band].low_hz);
    const double high = place(bands[band].high_hz);
    const auto first = static_cast<Eigen::Index>(low);
    const Eigen::Index count = static_cast<Eigen::Index>(std::ceil(high)) - first;
    const Eigen::ArrayXd starts = Eigen::ArrayXd::LinSpaced(count, std::floor(low), std::ceil(high) - 1);
    sums.row(band) =
        (powers.middleRows(first, count).colwise() * ((starts + 1).min(high) - starts.max(low))).colwise().sum();
  }
  return sums;
}

}  // namespace soundrose
