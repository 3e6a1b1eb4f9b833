#pragma once

#include "soundrose/directivity/fit.hpp"

namespace soundrose {

/// FitMethod::automatic: a Gaussian process on the levels in dB, whose settings the marginal likelihood chooses.
/// It leaves the name, the settings and what is inferred to its caller. `reference` may be null.
Fit fit_automatically(const Pattern& pattern, const Pattern* reference, bool with_diagnostics,
                      const Progress& progress);

}  // namespace soundrose
