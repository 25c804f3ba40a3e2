#include "tools/io/byte_source.hpp"

#include <fmt/core.h>
#include <utf8.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <iterator>
#include <new>
#include <system_error>
#include <vector>

#include "libdat/support/text.hpp"
#include "tools/io/files.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t piece_size = std::size_t{64} << 10;

class FileSource final : public ByteSource {
public:
    explicit FileSource(std::FILE* file) : file_(file) {}

    Result<std::string_view> next_piece() override {
        return os::read_some(file_.get(), buffer_).map([&](std::size_t size) {
            return std::string_view(buffer_.data(), size);
        });
    }

private:
    struct Close {
        void operator()(std::FILE* file) const {
            if (file != stdin) std::fclose(file);
        }
    };

    std::unique_ptr<std::FILE, Close> file_;
    std::vector<char> buffer_ = std::vector<char>(piece_size);
};

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)) {}

    Result<std::string_view> next_piece() override {
        const std::string_view piece = std::string_view(bytes_).substr(given_, piece_size);
        given_ += piece.size();
        return piece;
    }

private:
    std::string bytes_;
    std::size_t given_ = 0;
};

class ZstdSource final : public ByteSource {
public:
    explicit ZstdSource(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {
        if (!stream_) throw std::bad_alloc();
    }

    Result<std::string_view> next_piece() override {
        ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
        while (out.pos == 0) {
            if (in_.pos == in_.size && !holds_output_) {
                Result<std::string_view> piece = source_->next_piece();
                if (!piece || (piece->empty() && !in_frame_)) return piece;
                if (piece->empty()) return failure(Cause::truncated, "the compressed data is cut off");
                in_ = {piece->data(), piece->size(), 0};
            }
            const std::size_t status = ZSTD_decompressStream(stream_.get(), &out, &in_);
            if (ZSTD_isError(status) != 0) {
                return failure(Cause::bad_compression, fmt::format("it is named .zst but cannot be decompressed ({})",
                                                                   ZSTD_getErrorName(status)));
            }
            in_frame_ = status != 0;
            holds_output_ = in_frame_ && out.pos == out.size;
        }
        return std::string_view(buffer_.data(), out.pos);
    }

private:
    std::unique_ptr<ByteSource> source_;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_inBuffer in_{};
    std::vector<char> buffer_ = std::vector<char>(piece_size);
    bool in_frame_ = false;
    bool holds_output_ = false;
};

/// What a file is that starts so and is no text. Null if it may be text.
const char* packed_as(std::string_view start) {
    constexpr std::array<std::pair<std::string_view, const char*>, 6> marks{
        {{"\x1F\x8B", "compressed with gzip"},
         {"\x28\xB5\x2F\xFD", "compressed with zstd, and its name does not end in .zst"},
         {"\xFD"
          "7zXZ",
          "compressed with xz"},
         {"BZh9", "compressed with bzip2"},
         {"PK\x03\x04", "a zip archive"},
         {"7z\xBC\xAF", "a 7z archive"}}};
    const auto found = std::ranges::find_if(marks, [&](const auto& mark) { return start.starts_with(mark.first); });
    return found == marks.end() ? nullptr : found->second;
}

class Utf8Source final : public ByteSource {
public:
    explicit Utf8Source(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

    Result<std::string_view> next_piece() override {
        text_.clear();
        while (text_.empty()) {
            if (problem_) return failure(*problem_);
            Result<std::string_view> piece = source_->next_piece();
            if (!piece || encoding_ == Encoding::utf8) return piece;
            undecoded_ += *piece;
            if (encoding_ == Encoding::unknown && (undecoded_.size() >= 2 || piece->empty())) read_mark();
            if (encoding_ == Encoding::utf8) text_.swap(undecoded_);
            if (encoding_ == Encoding::utf16_little || encoding_ == Encoding::utf16_big) decode_whole_characters();
            if (piece->empty() && !problem_) break;
        }
        return std::string_view(text_);
    }

private:
    enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

    void read_mark() {
        const std::string_view start = std::string_view(undecoded_).substr(0, 2);
        if (const char* packing = packed_as(undecoded_)) {
            problem_ = Problem{Cause::bad_input, fmt::format("it is {}; unpack it first", packing)};
        } else if (start.find('\0') != std::string_view::npos) {
            problem_ = Problem{Cause::bad_input,
                               "it has zero bytes, as UTF-16 without a byte-order mark does; save it as UTF-8"};
        } else {
            encoding_ = start == "\xFF\xFE"   ? Encoding::utf16_little
                        : start == "\xFE\xFF" ? Encoding::utf16_big
                                              : Encoding::utf8;
        }
    }

    /// Half a character stays in `undecoded_` for the next piece.
    void decode_whole_characters() {
        const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
        const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(undecoded_[at]); };
        units_.resize(undecoded_.size() / 2);
        for (std::size_t i = 0; i < units_.size(); ++i) {
            units_[i] = static_cast<char16_t>(byte(2 * i + high) << 8 | byte(2 * i + 1 - high));
        }
        stop_at_single_bytes();
        if (!units_.empty() && (units_.back() & 0xFC00) == 0xD800) units_.pop_back();
        undecoded_.erase(0, 2 * units_.size());
        try {
            utf8::utf16to8(units_.begin(), units_.end(), std::back_inserter(text_));
        } catch (const utf8::exception&) {
            problem_ = Problem{Cause::bad_input, "it is marked as UTF-16 but is not valid UTF-16; save it as UTF-8"};
        }
    }

    /// UTF-8 that is appended to UTF-16 decodes as one endless line of ideographs, each made of two ASCII bytes.
    void stop_at_single_bytes() {
        constexpr std::size_t convincing_run = 24;
        for (std::size_t i = 0; i < units_.size(); ++i) {
            ascii_pairs_ =
                (units_[i] & 0x8080) == 0 && units_[i] > 0xFF && (units_[i] & 0xFF) != 0 ? ascii_pairs_ + 1 : 0;
            if (ascii_pairs_ < convincing_run) continue;
            units_.resize(i + 1 - std::min(i + 1, convincing_run));
            problem_ = Problem{Cause::bad_input,
                               "the rest is in another encoding, UTF-8 after UTF-16; save the whole file in one"};
        }
    }

    std::unique_ptr<ByteSource> source_;
    std::size_t ascii_pairs_ = 0;
    Encoding encoding_ = Encoding::unknown;
    std::string undecoded_;
    std::u16string units_;
    std::string text_;
    std::optional<Problem> problem_;
};

}  // namespace

Result<std::unique_ptr<ByteSource>> file_source(std::string_view name) {
    if (name == "-") return std::make_unique<FileSource>(stdin);
    const std::filesystem::path path = to_path(name);
    std::error_code unused;
    if (std::filesystem::is_directory(path, unused)) return failure(Cause::bad_input, "it is a folder; name a file");
    std::FILE* file = os::open_to_read(path);
    if (file != nullptr) return std::make_unique<FileSource>(file);
    if (errno == ENOENT) return failure(Cause::not_found, "no such file");
    return failure(Cause::io_error, std::generic_category().message(errno));
}

std::unique_ptr<ByteSource> memory_source(std::string bytes) {
    return std::make_unique<MemorySource>(std::move(bytes));
}

std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source) {
    return std::make_unique<ZstdSource>(std::move(source));
}

std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> source) {
    return std::make_unique<Utf8Source>(std::move(source));
}

}  // namespace datscope::tools
