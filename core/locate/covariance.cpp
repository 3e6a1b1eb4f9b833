#include "soundrose/locate/covariance.hpp"

namespace soundrose {
namespace {

constexpr int row_start(int row) { return row * (row + 1) / 2; }

}  // namespace

Covariance::Covariance(const Bins& bins, int microphones)
    : microphones_(microphones),
      triangle_(row_start(microphones)),
      entries_(static_cast<std::size_t>(bins.blocks) * triangle_) {}

void Covariance::learn_block(int index, const ComplexLanes* values, const Lanes& rates) {
  const Lanes kept = 1 - rates;
  ComplexLanes* entry = block(index);
  for (int row = 0; row < microphones_; ++row) {
    ComplexLanes scaled = values[row];
    scaled *= rates;
    for (int column = 0; column <= row; ++column, ++entry) {
      *entry *= kept;
      entry->add_inner(values[column], scaled);
    }
  }
}

void Covariance::learn(const Snapshot& snapshot, const Eigen::ArrayXf& rates) {
  for (int index = 0; index < snapshot.blocks(); ++index) {
    if (lanes_of(rates, index).maxCoeff() > 0) learn_block(index, snapshot.block(index), lanes_of(rates, index));
  }
}

void Covariance::learn(const Snapshot& snapshot, float rate) {
  for (int index = 0; index < snapshot.blocks(); ++index) {
    learn_block(index, snapshot.block(index), Lanes::Constant(rate));
  }
}

void Covariance::assign_sum(const Covariance& a, const Covariance& b, float weight) {
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    entries_[index].re = a.entries_[index].re + weight * b.entries_[index].re;
    entries_[index].im = a.entries_[index].im + weight * b.entries_[index].im;
  }
}

Whitener::Whitener(const Bins& bins, int microphones) : blocks_(bins.blocks), factor_(bins, microphones) {
  update(Covariance(bins, microphones), Eigen::ArrayXf::Ones(bins.padded()));
}

void Whitener::update(const Covariance& noise, const Eigen::ArrayXf& load) {
  for (int index = 0; index < blocks_; ++index) {
    ComplexLanes* const factor = factor_.block(index);
    for (int row = 0; row < noise.microphones(); ++row) {
      const ComplexLanes* const given = noise.block(index) + row_start(row);
      ComplexLanes* const entries = factor + row_start(row);
      for (int column = 0; column < row; ++column) {
        const ComplexLanes* const above = factor + row_start(column);
        const ComplexLanes explained = inner(above, entries, column);
        entries[column] = {given[column].re - explained.re, given[column].im - explained.im};
        entries[column] *= above[column].re;
      }
      // Single precision cannot null a noise by more than about 40 dB, so the load is at least that.
      const Lanes floor = lanes_of(load, index) + 1e-4F * given[row].re + least_power;
      entries[row].re = ((given[row].re - squared_norm(entries, row)).max(0) + floor).rsqrt();
    }
  }
}

void Whitener::apply(const Snapshot& input, Snapshot& output) const {
  for (int index = 0; index < blocks_; ++index) {
    const ComplexLanes* entry = factor_.block(index);
    ComplexLanes* const result = output.block(index);
    for (int row = 0; row < input.microphones(); ++row, ++entry) {
      ComplexLanes value = input.block(index)[row];
      for (int column = 0; column < row; ++column, ++entry) value.subtract_product(*entry, result[column]);
      value *= entry->re;
      result[row] = value;
    }
  }
}

}  // namespace soundrose
