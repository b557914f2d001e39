#include "amble/world/components/marks.hpp"

#include "amble/world/level/types/built_in.hpp"

namespace amble {
void add_mark_types(ComponentTypes& types) {
    const auto describe = [](Fields& fields, Mark::Definition& mark) {
        fields.size("size", mark.size, "Of its box, in metres");
    };
    types.add<Goal>("goal", "A box that the audit must be able to reach", describe);
    types.add<Forbidden>("forbidden", "A box that the audit must not be able to reach", describe);
    types.add<FallZone>("fall-zone", "A box where falling is intended, so the audit reports no hole or trap", describe);
}
} // namespace amble
