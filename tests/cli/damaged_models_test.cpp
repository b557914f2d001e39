#include <cstring>
#include <random>

#include "amble/support/json.hpp"
#include "cli/program.hpp"
#include "cli/sample_models.hpp"
#include "testing/soak.hpp"

namespace amble::testing {
namespace {
int damage_rounds() {
    constexpr int usual = 24;
    return usual * soak_factor();
}

// Every third round cuts the file short, and the others change up to three bytes. A digit that stays a digit gets past
// a parser, and so reaches further.
std::string damaged(std::string bytes, int round) {
    std::mt19937 random(round); // The standard fixes its numbers.
    if (round % 3 == 0) return bytes.substr(0, random() % bytes.size());
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
        const std::size_t place = random() % bytes.size();
        const std::size_t digit = bytes.find_first_of("0123456789", place);
        constexpr std::string_view numeric = "0123456789-e";
        if (round % 3 == 1 && digit != std::string::npos)
            bytes[digit] = numeric[random() % numeric.size()];
        else
            bytes[place] = static_cast<char>(random());
    }
    return bytes;
}

class DamagedModel : public Program, public ::testing::WithParamInterface<SampleModel> {
protected:
    int info() { return amble({"info", GetParam().files[0].name, "--json"}, capped); }

    void expect_whole_sample_opens() {
        for (const SampleFile& file : GetParam().files) folder.write(file.name, file.bytes);
        ASSERT_EQ(info(), 0) << errors;
        const Json found = Json::parse(output);
        EXPECT_EQ(found["triangles"].whole(), GetParam().triangles);
        EXPECT_EQ(found["textures"]["loaded"].whole(), GetParam().textures);
    }
};

TEST_P(DamagedModel, GivesALevelOrAnErrorThatNamesIt) {
    ASSERT_NO_FATAL_FAILURE(expect_whole_sample_opens());
    const std::vector<SampleFile>& files = GetParam().files;
    // Of these, assimp sees only what amble wrote anew, so the child process should have nothing to catch.
    const bool checked_by_us = files[0].name == "a.obj" || files[0].name.starts_with("a.gl");
    int refused = 0;
    for (int round = 0; round < damage_rounds(); ++round) {
        const SampleFile& file = files[round / 3 % files.size()];
        SCOPED_TRACE(file.name + " in round " + std::to_string(round));
        folder.write(file.name, damaged(file.bytes, round));
        if (const int status = info(); status == 0) {
            EXPECT_GT(Json::parse(output)["triangles"].whole(), 0U);
        } else {
            ++refused;
            EXPECT_EQ(status, 2) << errors;
            EXPECT_TRUE(contains(errors, "amble: " + files[0].name + ":"));
#ifdef SIGXCPU
            EXPECT_FALSE(contains(errors, strsignal(SIGXCPU))) << "only the test's own cap ended a hang";
#endif
            EXPECT_FALSE(checked_by_us && contains(errors, "crashed")) << errors;
        }
        folder.write(file.name, file.bytes);
    }
    EXPECT_GT(refused, 0) << "the damage does not reach the program";
}

INSTANTIATE_TEST_SUITE_P(Samples, DamagedModel, ::testing::ValuesIn(sample_models()),
                         ::testing::PrintToStringParamName());
} // namespace
} // namespace amble::testing
