#pragma once

#include "soundrose/directivity/fit.hpp"

namespace soundrose {

/// FitMethod::automatic: a Gaussian process on the levels in dB, whose settings the marginal likelihood chooses.
/// `inferred` is the pattern's inferred_map. `reference` may be null. The name and the settings are left empty.
Fit fit_automatically(const Pattern& pattern, const SphereMap& inferred, const Pattern* reference,
                      const Progress& progress);

}  // namespace soundrose
