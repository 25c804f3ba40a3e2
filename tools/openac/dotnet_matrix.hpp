// The 4 by 4 matrices of .NET 8 on x86-64, to the bit. Every operation is rounded to a float, and the order and the
// zero terms matter: they decide the last digits and the signs of zeros in users' fixtures.
#pragma once

#include <array>

#include "datscope/dat/primitives.hpp"

namespace datscope::tools {

/// By rows. Points are row vectors, so the origin is in the last row.
using DotnetMatrix = std::array<std::array<float, 4>, 4>;

/// The rotation times the translation. The quaternion is not normalised.
DotnetMatrix dotnet_transform(const Frame& frame);
/// A general inverse by cofactors, not a transpose.
DotnetMatrix dotnet_inverse(const DotnetMatrix& matrix);

}  // namespace datscope::tools
