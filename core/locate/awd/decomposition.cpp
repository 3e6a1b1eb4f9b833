#include "soundrose/locate/awd/decomposition.hpp"

#include <algorithm>

namespace soundrose::awd {
namespace {

constexpr Angle column_step = degrees(5);

/// A flat array sees only the cosine of the elevation, so it needs fewer rows.
SearchGrid dictionary_grid(const MicrophoneArray& array) {
  return {array, column_step, degrees(SearchGrid::shape_of(array) == ArrayShape::level ? 20 : 10)};
}

/// Cells about half a beam apart: from the best of them, the peak is a short walk uphill.
std::vector<int> coarse_cells(const SearchGrid& grid, double width_m) {
  const double spacing =
      std::clamp(speed_of_sound_m_per_s / 6000 / width_m / 2, column_step.radians, degrees(20).radians);
  const double row_step = grid.latitude({0, 2}).radians - grid.latitude({0, 1}).radians;
  const int row_stride = grid.rows() == 1 ? 1 : std::max(1, static_cast<int>(std::lround(spacing / row_step)));
  std::vector<int> cells;
  for (int row = row_stride / 2; row < grid.rows(); row += row_stride) {
    const double cell_width = column_step.radians * std::cos(grid.latitude({0, static_cast<float>(row)}).radians);
    const int stride = std::max(1, static_cast<int>(std::lround(spacing / cell_width)));
    for (int column = 0; column < grid.columns(); column += stride) cells.push_back(row * grid.columns() + column);
  }
  return cells;
}

}  // namespace

Decomposition::Decomposition(const MicrophoneArray& array, const Bins& bins, int waves, float ridge)
    : grid_(dictionary_grid(array)),
      ridge_(ridge),
      dictionary_(make_dictionary(array, grid_.directions(), bins)),
      entries_(dictionary_.size(), Entry{Snapshot(bins, array.size()), Eigen::ArrayXf::Zero(bins.padded())}),
      coarse_cells_(coarse_cells(grid_, array.width_m())),
      whitener_(bins, array.size()),
      weights_(bins.padded()),
      sound_(bins, array.size()),
      residual_(sound_),
      removed_(waves, sound_),
      waves_(waves, Wave{.amplitude = Eigen::ArrayXcf::Zero(bins.padded()),
                         .white_power = Eigen::ArrayXf::Zero(bins.padded())}) {}

void Decomposition::set_noise(const Covariance& noise, const Eigen::ArrayXf& load) {
  whitener_.update(noise, load);
  for (Entry& entry : entries_) entry.fresh = false;
}

const Decomposition::Entry& Decomposition::whitened(int cell) {
  Entry& entry = entries_[cell];
  if (entry.fresh) return entry;
  whitener_.apply(dictionary_[cell], entry.white);
  const int microphones = sound_.microphones();
  for (int block = 0; block < sound_.blocks(); ++block) {
    ComplexLanes* const values = entry.white.block(block);
    const Lanes scale = (squared_norm(values, microphones) + least_power).rsqrt();
    for (int microphone = 0; microphone < microphones; ++microphone) values[microphone] *= scale;
    lanes_of(entry.scales, block) = scale;
  }
  entry.fresh = true;
  return entry;
}

void Decomposition::remove_waves(int count, int skipped) {
  const int microphones = sound_.microphones();
  const auto take_out = [microphones](const ComplexLanes* part, const ComplexLanes& amount, ComplexLanes* from) {
    for (int microphone = 0; microphone < microphones; ++microphone) {
      from[microphone].subtract_product(part[microphone], amount);
    }
  };
  residual_ = sound_;
  removed_count_ = 0;
  for (int wave = 0; wave < count; ++wave) {
    if (wave == skipped) continue;
    // Gram-Schmidt on the entries extended by the root of the ridge, keeping only their upper parts.
    const Snapshot& entry = whitened(waves_[wave].cell).white;
    removed_[removed_count_] = entry;
    for (int block = 0; block < sound_.blocks(); ++block) {
      ComplexLanes* const part = removed_[removed_count_].block(block);
      Lanes remaining = Lanes::Constant(1 + ridge_);
      for (int earlier = 0; earlier < removed_count_; ++earlier) {
        const ComplexLanes overlap = inner(removed_[earlier].block(block), entry.block(block), microphones);
        take_out(removed_[earlier].block(block), overlap, part);
        remaining -= overlap.power();
      }
      const Lanes scale = remaining.rsqrt();
      for (int microphone = 0; microphone < microphones; ++microphone) part[microphone] *= scale;
      take_out(part, inner(part, sound_.block(block), microphones), residual_.block(block));
    }
    ++removed_count_;
  }
  for (Entry& entry : entries_) entry.gain = -1;
}

float Decomposition::gain(int cell) {
  if (entries_[cell].gain >= 0) return entries_[cell].gain;
  const Snapshot& entry = whitened(cell).white;
  const int microphones = sound_.microphones();
  Lanes sum = Lanes::Zero();
  for (int block = 0; block < sound_.blocks(); ++block) {
    Lanes remaining = Lanes::Constant(1 + ridge_);
    for (int wave = 0; wave < removed_count_; ++wave) {
      remaining -= inner(removed_[wave].block(block), entry.block(block), microphones).power();
    }
    sum +=
        lanes_of(weights_, block) * inner(entry.block(block), residual_.block(block), microphones).power() / remaining;
  }
  return entries_[cell].gain = sum.sum();
}

int Decomposition::climb(int cell) {
  for (int from = -1; from != cell;) {
    from = cell;
    for (const auto& [columns, rows] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const int next = grid_.neighbour(from, columns, rows);
      if (next >= 0 && gain(next) > gain(cell)) cell = next;
    }
  }
  return cell;
}

void Decomposition::place(Wave& wave, int cell) {
  wave.cell = cell;
  wave.direction = grid_.direction(grid_.refine(cell, [this](int other) { return gain(other); }));
}

std::span<const Wave> Decomposition::decompose(const Snapshot& sound, const Eigen::ArrayXf& weights) {
  weights_ = weights;
  whitener_.apply(sound, sound_);
  const int count = static_cast<int>(waves_.size());

  // Stage 1. A greedy pick is pulled towards the waves not yet picked, so each is then moved with the others fixed.
  for (int wave = 0; wave < count; ++wave) {
    remove_waves(wave, -1);
    place(waves_[wave], climb(std::ranges::max(coarse_cells_, {}, [this](int cell) { return gain(cell); })));
  }
  for (int turn = 0, settled = 1; settled < count && turn < 3 * count; ++turn) {
    Wave& wave = waves_[turn % count];
    remove_waves(count, turn % count);
    const int cell = climb(wave.cell);
    settled = cell == wave.cell ? settled + 1 : 1;
    place(wave, cell);
  }

  // Stage 2. At the ridge problem's minimum, Psi^H (p - Psi alpha) = ridge alpha.
  remove_waves(count, -1);
  for (Wave& wave : waves_) {
    const Entry& entry = whitened(wave.cell);
    for (int block = 0; block < sound_.blocks(); ++block) {
      ComplexLanes amplitude = inner(entry.white.block(block), residual_.block(block), sound_.microphones());
      amplitude *= Lanes::Constant(1 / ridge_);
      lanes_of(wave.white_power, block) = amplitude.power();
      amplitude *= lanes_of(entry.scales, block);
      lanes_of(wave.amplitude, block).real() = amplitude.re;
      lanes_of(wave.amplitude, block).imag() = amplitude.im;
    }
  }
  return waves_;
}

}  // namespace soundrose::awd
