#pragma once
#include <vector>

#include "amble/geometry/shapes/manifold.hpp"
#include "amble/geometry/shapes/shape.hpp"

namespace amble {
/// The level around a body, which says whether the edge of a triangle is a ledge or only a seam.
class Surroundings {
public:
    [[nodiscard]] virtual bool has_surface(const DVec3& point, float within) = 0;
    /// Called when the body is found to be through a seam. Returns whether to lift it out.
    [[nodiscard]] virtual bool report_piercing() = 0;

protected:
    ~Surroundings() = default;
};

struct ContactSearch {
    DVec3 origin{0};  ///< What the manifolds' points are relative to. They are exact near it.
    Vec3 motion{0};   ///< Of a, relative to b, from where it is placed.
    float margin = 0; ///< Pieces this near each other count as touching.
    /// Metres by which a face's axis may overlap more than the least and still be chosen. It steadies resting contact.
    float face_preference = 1e-5f;
    bool for_seams = false; ///< Whether the manifolds will go to hide_seams(), which needs a little more in them.
    /// With `for_seams`: lets a body that is through a seam by more than `pierce_depth`, in metres, be lifted out.
    Surroundings* surroundings = nullptr;
    float pierce_depth = 0;
};

/// Fills `manifolds` with one for each pair of convex pieces, a mesh's pieces being its triangles, that touch at some
/// time in the motion. Each is taken when they first do, and has also the points that the rest of the motion may reach.
/// With `for_seams`, only likely triangles of a very dense mesh are tried.
/// Returns a distance that the shapes are at least apart at the start; for meshes it is 0.
float find_contacts(const PlacedShape& a, const PlacedShape& b, const ContactSearch& search,
                    std::vector<Manifold>& manifolds);

/// A good ContactSearch::origin: a point near the smaller of the two.
[[nodiscard]] DVec3 origin_between(const PlacedShape& a, const PlacedShape& b);
} // namespace amble
