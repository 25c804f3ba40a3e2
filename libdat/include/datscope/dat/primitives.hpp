// The small values that records are made of, as stored. Lengths are in metres; x is east, y north and z up.
#pragma once

namespace datscope {

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// Not always of unit length in a DAT, and used as it is.
struct Quat {
    float w = 1;
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(const Quat&, const Quat&) = default;
};

struct Frame {
    Vec3 origin;
    Quat rotation;

    friend bool operator==(const Frame&, const Frame&) = default;
};

/// The positive side is where normal·p + d > 0.
struct Plane {
    Vec3 normal;
    float d = 0;

    friend bool operator==(const Plane&, const Plane&) = default;
};

struct Sphere {
    Vec3 center;
    float radius = 0;

    friend bool operator==(const Sphere&, const Sphere&) = default;
};

/// A flat-ended cylinder that stays upright however its object is turned.
struct CylSphere {
    Vec3 base;  ///< Centre of the bottom face.
    float radius = 0;
    float height = 0;

    friend bool operator==(const CylSphere&, const CylSphere&) = default;
};

}  // namespace datscope
