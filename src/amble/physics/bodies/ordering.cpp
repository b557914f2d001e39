#include <algorithm>

#include "amble/physics/bodies/stages.hpp"

// The solver's result depends on the order of its constraints. The lists are shuffled by whatever joins or leaves them,
// anywhere in the level, so they are put back in the order of making. Bodies that do not touch then cannot affect each
// other's bits.
namespace amble::bodies {
namespace {
// Few members are out of place after one step. Those are taken out, sorted and merged back in.
template <class Item, class Key>
void sort_list(std::vector<Index>& list, Pool<Item>& items, Index Item::* slot, Key Item::* key, Scratch& scratch) {
    auto& kept = scratch.sorted;
    auto& misfits = scratch.misfits;
    kept.clear();
    misfits.clear();
    for (const Index index : list) {
        const std::pair<std::uint64_t, Index> entry{items[index].*key, index};
        if (kept.empty() || kept.back() < entry) {
            kept.push_back(entry);
            continue;
        }
        misfits.push_back(entry);
        misfits.push_back(kept.back()); // Either may be the one that is out of place.
        kept.pop_back();
    }
    if (misfits.empty()) return;
    std::ranges::sort(misfits);
    for (Index place = 0, i = 0, j = 0; place < list.size(); ++place) {
        const bool takes_kept = j == misfits.size() || (i < kept.size() && kept[i] < misfits[j]);
        const Index index = takes_kept ? kept[i++].second : misfits[j++].second;
        if (std::exchange(list[place], index) != index) items[index].*slot = place;
    }
}
} // namespace

void put_in_order(SimulationState& state, Scratch& scratch) {
    sort_list(state.awake, state.bodies, &Body::awake_slot, &Body::serial, scratch);
    sort_list(state.active, state.contacts, &Contact::active_slot, &Contact::order, scratch);
}
} // namespace amble::bodies
