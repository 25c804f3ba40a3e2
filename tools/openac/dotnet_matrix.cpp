#include "tools/openac/dotnet_matrix.hpp"

namespace datscope::tools {

DotnetMatrix dotnet_transform(const Frame& frame) {
    const auto [w, x, y, z] = frame.rotation;
    const DotnetMatrix rotation{{
        {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0},
        {2 * (x * y - w * z), 1 - 2 * (z * z + x * x), 2 * (y * z + w * x), 0},
        {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (y * y + x * x), 0},
        {0, 0, 0, 1},
    }};
    const DotnetMatrix translation{
        {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {frame.origin.x, frame.origin.y, frame.origin.z, 1}}};

    DotnetMatrix product{};
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            float sum = rotation[row][0] * translation[0][column];
            for (std::size_t k = 1; k < 4; ++k) sum += rotation[row][k] * translation[k][column];
            product[row][column] = sum;
        }
    }
    return product;
}

DotnetMatrix dotnet_inverse(const DotnetMatrix& matrix) {
    const auto [a, b, c, d] = matrix[0];
    const auto [e, f, g, h] = matrix[1];
    const auto [i, j, k, l] = matrix[2];
    const auto [m, n, o, p] = matrix[3];
    // The 2 by 2 minors, each named for its first product.
    const float kp = k * p - o * l, gp = g * p - o * h, gl = g * l - k * h;
    const float cp = c * p - o * d, cl = c * l - k * d, ch = c * h - g * d;
    const float in = i * n - m * j, en = e * n - m * f, ej = e * j - i * f;
    const float an = a * n - m * b, aj = a * j - i * b, af = a * f - e * b;

    DotnetMatrix inverse{{
        {f * kp - j * gp + n * gl, j * cp - n * cl - b * kp, b * gp - f * cp + n * ch, f * cl - j * ch - b * gl},
        {i * gp - m * gl - e * kp, a * kp - i * cp + m * cl, e * cp - m * ch - a * gp, a * gl - e * cl + i * ch},
        {h * in - l * en + p * ej, l * an - p * aj - d * in, d * en - h * an + p * af, h * aj - l * af - d * ej},
        {k * en - o * ej - g * in, c * in - k * an + o * aj, g * an - o * af - c * en, c * ej - g * aj + k * af},
    }};
    const float reciprocal = 1 / ((a * inverse[0][0] + e * inverse[0][1]) + (i * inverse[0][2] + m * inverse[0][3]));
    for (auto& row : inverse) {
        for (float& entry : row) entry *= reciprocal;
    }
    return inverse;
}

}  // namespace datscope::tools
