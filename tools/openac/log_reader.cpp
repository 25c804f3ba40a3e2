#include "tools/openac/log_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "tools/openac/log_fields.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t max_tag_length = 40;

/// The N of "multipart-partN" and "setup-partN".
std::uint16_t shape_number(std::string_view note) {
    const std::string_view digits = note.substr(note.find_last_not_of("0123456789") + 1);
    std::uint16_t number = RegisteredShapeLine::unnumbered;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

LogLine read_entity_source(LogFields& fields) {
    const std::uint32_t entity = fields.hex("id=");
    if (fields.has("shapes=")) return ServerObjectLine{entity};

    // In the order of ShapeSource.
    constexpr std::array<std::string_view, 3> types{"BSP", "Cylinder", "Sphere"};
    RegisteredShapeLine line{.entity = entity, .model = RecordId(fields.hex("src="))};
    const std::uint32_t landblock = fields.hex("lb=");
    line.landblock = LandblockId(static_cast<std::uint16_t>(landblock > 0xFFFF ? landblock >> 16 : landblock));
    line.type = shape_sources[fields.choice("type=", types)];
    if (line.type == ShapeSource::bsp) line.gfxobj = RecordId(fields.hex("gfxObj="));
    const std::string_view note = fields.word("note=");
    line.number = shape_number(note);
    return note.starts_with("server-spawn") ? LogLine(ServerObjectLine{entity}) : line;
}

LogLine read_shape_test(LogFields& fields, ShapeSource type) {
    ShapeTestLine line{.entity = fields.hex("obj="), .type = type};
    if (type == ShapeSource::bsp) line.gfxobj = RecordId(fields.hex("gfx="));
    line.radius = fields.number("radius=");
    if (type == ShapeSource::cylsphere) line.height = fields.number("height=");
    line.world = fields.vector("pos=");
    line.mover_distance = fields.number("distXY=");
    return line;
}

LogLine read_fields(LogTag tag, LogFields& fields) {
    switch (tag) {
        case LogTag::entity_source: return read_entity_source(fields);
        case LogTag::bsp_test: return read_shape_test(fields, ShapeSource::bsp);
        case LogTag::cyl_test: return read_shape_test(fields, ShapeSource::cylsphere);
        case LogTag::resolve_bldg: return HitLine{fields.hex("obj=")};
        case LogTag::cell_cache:
            return CellLoadLine{
                CellId(fields.hex("envCellId=")),
                {fields.count("physicsPolyCount="), fields.count("resolvedCount="), fields.count("bspTotalLeafPolys="),
                 fields.count("bspUnmatchedIds="), fields.count("portalCount=")},
                fields.vector("worldOrigin=")};
        case LogTag::indoor_bsp:
            return WallTestLine{CellId(fields.hex("cell=")), fields.vector("wpos="),
                                fields.vector("lpos="),      fields.vector("lprev="),
                                fields.number("r="),         fields.choice("result=", test_results)};
        case LogTag::cell_transit:
            return TransitLine{CellId(fields.hex("")), CellId(fields.hex("-> ")), fields.vector("pos=")};
    }
    return {};
}

bool has_last_field(LogTag tag, std::string_view text) {
    const LogFields fields(text);
    switch (tag) {
        case LogTag::entity_source: return fields.has("flags=");
        case LogTag::bsp_test: return fields.has("cacheHit=");
        case LogTag::cyl_test: return fields.has("result=");
        case LogTag::resolve_bldg: return fields.has("partIdx=");
        case LogTag::cell_cache: return fields.has("portalTargets=");
        case LogTag::indoor_bsp: return fields.has("poly=n/a") || fields.has("sides=");
        case LogTag::cell_transit: break;
    }
    return fields.has("reason=");
}

/// Whether a line without its last field ends within a value that we read, as far as its form can tell.
bool ends_within_value(const LogLine& content, std::string_view text) {
    const std::string_view last = text.substr(text.find_last_of(' ') + 1);
    if (const auto* shape = std::get_if<RegisteredShapeLine>(&content)) {
        return last.starts_with("note=") && shape->number == RegisteredShapeLine::unnumbered;
    }
    return last.starts_with("obj=") && last.size() < std::string_view("obj=0x12345678").size();
}

/// "[entity-sou"
bool ends_within_tag(std::string_view text) {
    const std::size_t open = text.rfind('[');
    return open != std::string_view::npos && open + 2 < text.size() && (open == 0 || text[open - 1] == ' ') &&
           std::ranges::any_of(log_tags,
                               [&](const LogTagInfo& info) { return info.name.starts_with(text.substr(open + 1)); });
}

bool is_tag_name(std::string_view name) {
    const auto is_letter = [](char next) { return (next >= 'a' && next <= 'z') || (next >= 'A' && next <= 'Z'); };
    return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, [&](char next) {
        return is_letter(next) || (next >= '0' && next <= '9') || next == '-' || next == '_' || next == '.';
    });
}

struct TaggedText {
    const LogTagInfo* known = nullptr;
    std::string_view name;  ///< Empty if the line has no tag.
    std::string_view rest;
};

/// A tag that we read can follow a time stamp or a logger's prefix. Failing one, the first other tag.
TaggedText find_tag(std::string_view text) {
    TaggedText other;
    for (std::size_t open = text.find('['); open != std::string_view::npos; open = text.find('[', open + 1)) {
        const std::size_t length = text.substr(open + 1, max_tag_length).find(']');
        if (length == std::string_view::npos) continue;
        const std::string_view name = text.substr(open + 1, length);
        std::string_view rest = text.substr(open + length + 2);
        const auto known = std::ranges::find(log_tags, name, &LogTagInfo::name);
        if (known == log_tags.end()) {
            if (other.name.empty() && is_tag_name(name) && (open == 0 || text[open - 1] == ' ')) other.name = name;
            continue;
        }
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
        if (open == 0 || rest.starts_with(known->first_key)) return {&*known, name, rest};
    }
    return other;
}

class LogReader {
public:
    LogReader(const LogLineSink& add, LogReading& reading) : add_(add), reading_(reading) {}

    Result<void> read(TextLine line) {
        line.text = without_colours(line.text, plain_);
        Result<void> outcome = read_text(line);
        if (!outcome && line.unterminated) outcome.error().cause = Cause::truncated;
        return outcome;
    }

    /// A hit is whole at its hitPoly, or when something else begins.
    void end_hit() {
        if (hit_) add_(hit_line_, *hit_);
        hit_.reset();
    }

private:
    /// A line that has all that we read, but not its last field. Only the next can tell whether it was cut.
    struct ShortLine {
        LogTag tag;
        std::string text;
    };

    Result<void> read_other_text(const TextLine& line, std::string_view tag, const std::optional<ShortLine>& before) {
        if (before && has_last_field(before->tag, before->text + std::string(line.text))) {
            reading_.listing_has_gaps |= before->tag == LogTag::entity_source;
            return failure(Cause::bad_input,
                           "it is the rest of the line before, which was cut as at a console's width; send the output "
                           "straight to a file");
        }
        if (!tag.empty()) {
            reading_.unread_tags.add(tag);
        } else if (ends_within_tag(line.text) ||
                   (line.unterminated && line.text.starts_with('[') && line.text.find(']') == std::string_view::npos)) {
            reading_.listing_has_gaps |= !line.unterminated;
            return failure(Cause::bad_input, "the tag has no end");
        } else if (!continues_hit(line.text)) {
            ++reading_.untagged_lines;
        }
        return hit_ ? continue_hit(line) : Result<void>();
    }

    static bool continues_hit(std::string_view text) {
        const LogFields fields(text);
        return fields.has("hasPhys=") || fields.has("entOrigin_lb=") || fields.has("hitPoly:") ||
               text.find("_local=(") != std::string_view::npos || text.ends_with("verts elided)");
    }

    Result<void> read_text(const TextLine& line) {
        const TaggedText tagged = find_tag(line.text);
        const std::optional<ShortLine> before = std::exchange(short_line_, std::nullopt);
        if (tagged.known == nullptr) return read_other_text(line, tagged.name, before);

        end_hit();
        const LogTag tag = tagged.known->tag;
        LogFields fields(tagged.rest);
        const LogLine content = read_fields(tag, fields);
        Result<void> outcome = fields.outcome();
        if (!has_last_field(tag, tagged.rest)) {
            if (outcome && !line.unterminated && !ends_within_value(content, tagged.rest)) {
                short_line_ = {tag, std::string(tagged.rest)};
            } else {
                outcome =
                    failure(Cause::bad_input, (outcome ? "" : outcome.error().message + "; ") +
                                                  "it ends early, as a line does that was cut at a console's width");
            }
        }
        if (const LogTagInfo* second = find_tag(tagged.rest).known) {
            reading_.listing_has_gaps |= second->tag == LogTag::entity_source;
            outcome = failure(Cause::bad_input,
                              fmt::format("it runs on into [{}], as when a line end is lost", second->name));
        }
        if (!outcome) {
            reading_.listing_has_gaps |= tag == LogTag::entity_source && !line.unterminated;
            return failure(Cause::bad_input, fmt::format("[{}]: {}", tagged.name, outcome.error().message));
        }
        ++reading_.read[static_cast<std::size_t>(tag)];
        if (const HitLine* hit = std::get_if<HitLine>(&content)) {
            hit_ = *hit;
            hit_line_ = line.number;
        } else {
            add_(line.number, content);
        }
        return {};
    }

    /// Other threads' lines can come between those of one hit, so each is known by its key.
    Result<void> continue_hit(const TextLine& line) {
        LogFields fields(line.text);
        HitLine hit = *hit_;
        if (fields.has("gfxObj=") && (line.unterminated || fields.has("hasPhys="))) {
            hit.gfxobj = RecordId(fields.hex("gfxObj="));
            fields.expect({"hasPhys="});
        }
        if (fields.has("entOrigin_lb=")) hit.origin = fields.vector("entOrigin_lb=");
        if (fields.has("hitPoly: numVerts=") || fields.has("hitPoly: n/a (BSP")) hit.type = ShapeSource::bsp;
        if (fields.has("hitPoly: n/a (cylinder")) hit.type = ShapeSource::cylsphere;
        if (fields.has("hitPoly: n/a (sphere")) hit.type = ShapeSource::sphere;
        if (hit.type == ShapeSource::bsp && !hit.gfxobj) hit.type = ShapeSource::none;

        if (Result<void> outcome = fields.outcome(); !outcome) return outcome;
        hit_ = hit;
        if (fields.has("hitPoly:")) end_hit();
        return {};
    }

    const LogLineSink& add_;
    LogReading& reading_;
    std::string plain_;
    std::optional<ShortLine> short_line_;
    std::optional<HitLine> hit_;
    std::uint64_t hit_line_ = 0;
};

}  // namespace

std::uint64_t LogReading::resolve_lines() const {
    const auto found = unread_tags.counts().find(resolve_tag);
    return found == unread_tags.counts().end() ? 0 : found->second;
}

Result<LogReading> read_log(TextInput& input, const LogLineSink& add) {
    LogReading reading;
    LogReader reader(add, reading);
    reading.tally = read_each_line(input, [&](const TextLine& line) { return reader.read(line); });
    reader.end_hit();
    if (std::ranges::any_of(reading.read, [](std::uint64_t count) { return count > 0; })) return reading;

    std::string lack =
        "no diagnostic line of OpenAC's C# client; run it with ACDREAM_PROBE_BUILDING, ACDREAM_PROBE_CELL, "
        "ACDREAM_PROBE_INDOOR_BSP or ACDREAM_PROBE_CELL_CACHE set to 1";
    if (reading.tally.unreadable > 0) lack = "no diagnostic line of it can be read";
    if (reading.resolve_lines() > 0) lack = "its [resolve] lines are whole moves, which datprobe replay judges";
    if (!reading.unread_tags.counts().empty()) lack += "; tags not read: " + reading.unread_tags.text();
    return failure(nothing_usable(input, reading.tally, lack));
}

}  // namespace datscope::tools
