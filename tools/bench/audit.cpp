#include "amble/audit/audit.hpp"

#include <fmt/format.h>

#include "amble/geometry/random.hpp"
#include "amble/import/import.hpp"
#include "amble/support/text.hpp"
#include "audit/building.hpp"
#include "bench/bench.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::bench {
namespace {
using testing::Building;

// Every third room has a crack, a shallow pit or a stack of crates, and the first wall has slits too narrow to pass.
Building sound_building(int columns, int rows) {
    Building building(columns, rows);
    Random random(1);
    for (int room = 1; room < columns * rows; room += 3) {
        const DVec3 middle = DVec3(room % columns, 0, room / columns) * Building::room +
                             DVec3{random.between(2.5, 5.5), 0, random.between(2.5, 5.5)};
        const int feature = random.below(3);
        if (feature == 0) building.cut_floor(middle, 0.2, 1.8);
        if (feature == 1) building.dig_pit(middle, 1.8, 0.7);
        if (feature == 2)
            building.add("crate", {middle, middle + 0.75})
                .add("crate", {middle - horizontal(DVec3(1)), middle + upward(1.5)});
    }
    for (int column = 0; column < columns; ++column)
        building.cut_wall({(column + 0.3) * Building::room, 0, 0}, 0.52, 2.4);
    return building.turn(31);
}

double audit_rooms(int rooms) {
    int rows = static_cast<int>(std::sqrt(rooms));
    while (rooms % rows != 0) --rows;
    const Building building = sound_building(rooms / rows, rows);
    const testing::ScratchFolder folder;
    const Sandbox sandbox(Level::load(folder.write("rooms.obj", building.obj()), {}, import_model),
                          {.spawn = building.at({4, 0, 4})});
    AuditResult result;
    const double began = wall_seconds();
    const double cpu = cpu_seconds_of([&] { result = audit(sandbox, {.budget = UINT64_MAX}); });
    fmt::print("{} rooms: {} in {:.1f} s ({:.1f} s of processor time), {:.0f} m2, {} places, {:.0f} million work, {} "
               "findings\n",
               rooms, result.end == AuditResult::End::dry ? "dry" : "NOT dry", wall_seconds() - began, cpu, result.area,
               result.places, static_cast<double>(result.work) / 1e6, result.findings.size());
    return cpu;
}

void run_audit_scene(Words arguments) {
    const double rooms = arguments.empty() ? 100 : require_number(arguments[0]);
    if (arguments.size() > 1 || rooms < 1 || rooms > 1000) throw std::invalid_argument("give 1 to 1000 rooms");
    const double small = audit_rooms(static_cast<int>(rooms));
    const double large = audit_rooms(static_cast<int>(rooms) * 10);
    fmt::print("ten times the area took {:.1f} times the processor time\n", large / small);
}

const Scene audit_scene("audit", "[ROOMS]    audits a sound building of 100 rooms, and one ten times as large",
                        run_audit_scene);
} // namespace
} // namespace amble::bench
