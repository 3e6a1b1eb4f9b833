#pragma once

#include "soundrose/base/figure.hpp"

namespace soundrose {

/// A drawing that needs no other file, font or script.
std::string write_svg(const Figure& figure);

/// The numbers, a row a point: `series,x,y,value`. `value` is a band's upper edge, or a heat map's cell.
std::string write_csv(const Figure& figure);

}  // namespace soundrose
