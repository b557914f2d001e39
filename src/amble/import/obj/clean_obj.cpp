#include "amble/import/obj/clean_obj.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "amble/import/obj/statements.hpp"
#include "amble/model/limits.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
// Whether assimp reads `word` as it stands: digits, perhaps after a minus sign, perhaps with a point among them.
bool is_plain_number(std::string_view word) {
    constexpr std::size_t most_whole_digits = 9; // Any such number is within limits::coordinate.
    std::size_t at = word.starts_with('-') ? 1 : 0;
    const auto digits = [&] {
        const std::size_t start = at;
        while (at < word.size() && word[at] >= '0' && word[at] <= '9') ++at;
        return at - start;
    };
    const std::size_t whole = digits();
    if (whole == 0 || whole > most_whole_digits) return false;
    if (at == word.size()) return true;
    if (word[at++] != '.') return false;
    const std::size_t fraction = digits();
    return fraction > 0 && at == word.size();
}

// One of the three lists that a face's corners point into.
struct ObjList {
    std::string_view noun;
    std::int64_t size = 0;
    std::int64_t highest = 0; ///< The furthest that a face points. It may be ahead of `size` until the end.
    std::size_t highest_line = 0;
};

class ObjCleaner {
public:
    ObjCleaner(ImportJob& job, std::string_view text, const DVec3& origin)
        : job_(job), statement_(text), size_(text.size()), origin_(origin),
          object_(valid_utf8(job.file.stem().string())) {
        clean_.text.reserve(text.size() + text.size() / 8);
    }

    CleanObj run() && {
        constexpr std::size_t statements_between_reports = 1 << 16;
        for (std::size_t count = 1; statement_.next(); ++count) {
            clean_statement();
            if (count % statements_between_reports == 0)
                job_.report("checking", ImportJob::mending_done *
                                            (1 - static_cast<double>(statement_.left()) / static_cast<double>(size_)));
        }
        for (const ObjList* list : {&positions_, &uvs_, &normals_}) check_references(*list);
        write_colors();
        return std::move(clean_);
    }

private:
    struct VertexColor {
        std::size_t end; ///< Of its vertex's line in the text.
        Vec3 color;
    };

    [[noreturn]] void fail(const std::string& cause) const {
        const bool unfinished = statement_.left() == 0 && clean_.faces == 0;
        throw Error(job_.file, statement_.line, cause + (unfinished ? "; the file seems cut short" : ""));
    }

    void clean_statement() {
        if (statement_.is("v")) return add_position();
        if (statement_.is("f")) return add_face();
        if (statement_.is("vt")) return add_attribute(uvs_, "vt", 2);
        if (statement_.is("vn")) return add_attribute(normals_, "vn", 3);
        if (statement_.is("o") || statement_.is("g")) return start_object();
        if (statement_.is("l") || statement_.is("p")) return warn_of_loose_lines(job_);
        if (statement_.is("usemtl")) {
            material_ = name_in(statement_.rest);
            part_ = nullptr;
        } else if (statement_.is("mtllib")) {
            clean_.libraries.emplace_back(name_in(statement_.rest));
        } else if (statement_.is("curv") || statement_.is("curv2") || statement_.is("surf")) {
            job_.warn("free-form curves and surfaces were left out; convert them to a mesh before exporting");
        } else if (!statement_.is("s") && !std::exchange(met_unknown_, true)) {
            job_.warn(fmt::format("statements that amble does not know were left out, the first being {} on line {}",
                                  quote(statement_.keyword), statement_.line));
        }
    }

    [[nodiscard]] double coordinate(std::string_view word) const {
        if (word.empty()) fail("a vertex needs three numbers, with blanks between them");
        const std::optional<double> value = parse_obj_number(word);
        if (!value) fail(quote(word) + " is not a finite number");
        if (std::abs(*value) > limits::coordinate)
            fail(fmt::format("{} is past the limit of {:g}", quote(word), limits::coordinate));
        return *value;
    }

    // With no exponent, since assimp would take that through the C library, whose last bits vary.
    void write_number(double value) {
        std::array<char, 64> digits;
        const auto narrow = static_cast<float>(std::clamp(value, -limits::coordinate, limits::coordinate));
        clean_.text.append(digits.data(),
                           std::to_chars(digits.begin(), digits.end(), narrow, std::chars_format::fixed).ptr);
    }

    void add_position() {
        std::string_view words = without_comment(statement_.rest);
        clean_.text += 'v';
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(words);
            clean_.text += ' ';
            if (origin_[axis] == 0 && is_plain_number(word))
                clean_.text += word;
            else
                write_number(coordinate(word) - origin_[axis]);
        }
        if (job_.options.images && !words.empty()) note_color(words);
        clean_.text += '\n';
        ++positions_.size;
    }

    // One number after the position is a weight, which only curves use. Three or more are a colour.
    void note_color(std::string_view words) {
        Vec3 color;
        for (int channel = 0; channel < 3; ++channel) {
            const std::optional<double> value = parse_obj_number(take_word(words));
            if (!value) return;
            color[channel] = static_cast<float>(std::clamp(*value, 0.0, 255.0));
        }
        colors_.push_back({clean_.text.size(), color});
    }

    // assimp needs a colour on every vertex or on none.
    void write_colors() {
        if (colors_.empty()) return;
        clean_.colors = true;
        constexpr float brightest_fraction = 2; // Above it, the file must count to 255.
        const bool bytes = std::ranges::any_of(colors_, [](const VertexColor& vertex) {
            return glm::any(glm::greaterThan(vertex.color, Vec3(brightest_fraction)));
        });
        const std::string plain = std::exchange(clean_.text, {});
        auto next = colors_.begin();
        for (std::size_t start = 0; start < plain.size();) {
            const std::size_t end = plain.find('\n', start);
            clean_.text.append(plain, start, end - start);
            if (plain.compare(start, 2, "v ") == 0) {
                const bool colored = next != colors_.end() && next->end == end;
                const Vec3 color = colored ? (next++)->color / (bytes ? 255.0f : 1.0f) : Vec3(1);
                clean_.text += fmt::format(" {:.4f} {:.4f} {:.4f}", color.r, color.g, color.b);
            }
            clean_.text += '\n';
            start = end + 1;
        }
    }

    // Exporters write "nan" and "-1.#IND" for the normals of collapsed faces. They only affect the look, so 0 will do.
    void add_attribute(ObjList& list, std::string_view keyword, int count) {
        ++list.size;
        if (!job_.options.images) return;
        std::string_view words = without_comment(statement_.rest);
        clean_.text += keyword;
        for (int i = 0; i < count; ++i) {
            const std::string_view word = take_word(words);
            clean_.text += ' ';
            if (is_plain_number(word))
                clean_.text += word;
            else
                write_number(parse_obj_number(word).value_or(0));
        }
        clean_.text += '\n';
    }

    // Takes the next index from a corner such as "7/2/5", and makes it count from the start. 0 if it is left out.
    std::int64_t take_index(std::string_view& corner, ObjList& list) {
        std::int64_t index = 0;
        const char* const end = corner.data() + corner.size();
        const char* stop = corner.data();
        if (!corner.empty() && corner.front() != '/') {
            const auto read = std::from_chars(stop + (corner.front() == '+' ? 1 : 0), end, index);
            stop = read.ptr;
            if (read.ec != std::errc{} || (stop != end && *stop != '/')) fail(quote(corner) + " is not a vertex index");
        }
        corner = {stop == end ? end : stop + 1, end};
        if (index < -list.size) fail(fmt::format("index {} points before the first {}", index, list.noun));
        if (index < 0) index += list.size + 1;
        if (index > list.highest) {
            list.highest = index;
            list.highest_line = statement_.line;
        }
        return index;
    }

    void write_index(char before, std::int64_t index) {
        std::array<char, 24> digits{before};
        clean_.text.append(digits.data(), std::to_chars(&digits[1], digits.end(), index).ptr);
    }

    void add_face() {
        corners_.clear();
        std::string_view words = without_comment(statement_.rest);
        bool with_uvs = job_.options.images, with_normals = job_.options.images;
        for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
            const auto& [position, uv, normal] = corners_.emplace_back(
                std::array{take_index(word, positions_), take_index(word, uvs_), take_index(word, normals_)});
            if (position == 0) fail("a vertex index is 0 or absent; indices count from 1");
            with_uvs = with_uvs && uv != 0 && uv <= uvs_.size;
            with_normals = with_normals && normal != 0 && normal <= normals_.size;
            job_.check_limit(corners_.size(), limits::face_corners, "corners in one face");
        }
        if (corners_.size() < 3)
            return job_.warn("faces with fewer than three corners were left out; the file may be cut short");
        triangles_ += corners_.size() - 2;
        job_.check_limit(triangles_, limits::triangles, "triangles");
        clean_.text += 'f';
        for (const auto& [position, uv, normal] : corners_) {
            write_index(' ', position);
            if (with_uvs) write_index('/', uv);
            if (with_normals && !with_uvs) clean_.text += '/';
            if (with_normals) write_index('/', normal);
        }
        clean_.text += '\n';
        file_face();
    }

    // Groups name the objects of a file that has no `o`. Where there are both, they are an object's materials.
    void start_object() {
        has_objects_ = has_objects_ || statement_.is("o");
        if (has_objects_ && statement_.is("g")) return;
        if (const std::string_view name = name_in(statement_.rest); !name.empty()) object_ = name;
        part_ = nullptr;
    }

    void file_face() {
        if (part_ == nullptr) {
            const auto [object, new_object] = object_numbers_.try_emplace(object_, clean_.objects.size());
            if (new_object) clean_.objects.push_back({.name = object_});
            job_.check_limit(clean_.objects.size(), limits::objects, "objects");
            std::vector<ObjPart>& parts = clean_.objects[object->second].parts;
            const auto [part, new_part] = part_numbers_.try_emplace({object->second, material_}, parts.size());
            if (new_part) parts.push_back({.material = material_});
            part_ = &parts[part->second];
            part_->runs.push_back({.first = clean_.faces});
        }
        ++part_->runs.back().count;
        ++clean_.faces;
    }

    void check_references(const ObjList& list) {
        if (list.highest <= list.size) return;
        const std::string cause =
            fmt::format("a face has the index of {} {}, but there are only {}", list.noun, list.highest, list.size);
        if (&list == &positions_) throw Error(job_.file, list.highest_line, cause);
        job_.warn(fmt::format("line {}: {}; such faces go without", list.highest_line, cause));
    }

    ImportJob& job_;
    Statements statement_;
    std::size_t size_;
    DVec3 origin_;
    CleanObj clean_;
    ObjList positions_{"vertex"}, uvs_{"texture coordinate"}, normals_{"normal"};
    std::vector<std::array<std::int64_t, 3>> corners_;
    std::vector<VertexColor> colors_;
    std::size_t triangles_ = 0;
    bool met_unknown_ = false;

    std::string object_;
    std::string material_;
    bool has_objects_ = false;
    ObjPart* part_ = nullptr; ///< Where faces go, or null if that has to be looked up.
    std::map<std::string, std::size_t> object_numbers_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> part_numbers_;
};
} // namespace

CleanObj clean_obj(ImportJob& job, std::string_view text, const DVec3& origin) {
    return ObjCleaner(job, text, origin).run();
}
} // namespace amble::importing
