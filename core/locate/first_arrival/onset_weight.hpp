#pragma once

namespace soundrose::first_arrival {

/// What is known of a bin whose power has just risen. All are ratios of powers, except the frequency.
struct Onset {
  float over_last_6_ms;  ///< Its power over the noise plus the last 6 ms.
  float over_last_30_ms;
  float over_noise;
  float kilohertz;
  float sustain;     ///< The power 15 to 50 ms later over the power now, across five bins.
  float like_noise;  ///< How well it matches the noise's own onsets; 1 is chance.
  float crowd;       ///< The share of all bins that rise within 8 ms of it.
  float misfit;      ///< 1.02 less its squared cosine with the best dictionary entry.
};

/// How far to trust that an onset is a talker's direct sound. Only the ratios of weights matter.
float onset_weight(const Onset& onset);

}  // namespace soundrose::first_arrival
