#include "amble/import/formats.hpp"

namespace amble::importing {
Draft read_scene(Job& job, std::string /*bytes*/) {
    job.fail("this format is not read yet");
}
} // namespace amble::importing
