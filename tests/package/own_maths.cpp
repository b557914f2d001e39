// A game uses the same inline functions as amble does, and its copies, built with its flags, are linked first.
#include <amble/geometry/transform.hpp>

template <class T>
glm::vec<3, T> swing(const glm::vec<3, T>& a, const glm::vec<3, T>& b, const glm::qua<T>& turn) {
    return glm::normalize(glm::cross(a, b)) * glm::dot(a, b) + glm::normalize(turn * turn) * a +
           glm::inverse(glm::mat3_cast(turn)) * amble::unit_or_zero(b);
}

template amble::Vec3 swing(const amble::Vec3&, const amble::Vec3&, const amble::Quat&);
template amble::DVec3 swing(const amble::DVec3&, const amble::DVec3&, const amble::DQuat&);
