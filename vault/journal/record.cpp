#include "vault/journal/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/hash.h"
#include "base/text/numbers.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "platform/process.h"

namespace vc::vault {
namespace {

constexpr std::string_view kRecordMagic = "vaultcarver-journal ";
constexpr std::size_t kIdTimeDigits = 14;
constexpr std::size_t kIdLength = kIdTimeDigits + 4;
constexpr std::size_t kChecksumBytes = 17;

// Only has to notice a torn or decayed record, but over many megabytes: so a word at a time.
std::string checksum_line(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint64_t word = 0;
#pragma GCC unroll 8
    for (unsigned index = 0; index < 8; ++index) {
      word |= std::uint64_t{static_cast<unsigned char>(bytes[index])} << (8 * index);
    }
    sum = (sum ^ word) * 0x9e3779b97f4a7c15;
    sum ^= sum >> 32;
  }
  return fmt::format("{:016x}\n", stable_hash(bytes, sum));
}

class FieldWriter {
 public:
  explicit FieldWriter(std::size_t expected_size = 0) { bytes_.reserve(expected_size); }

  template <class Number>
  void number(Number value, Number /*largest*/ = {}) {
    bytes_ += fmt::format_int(static_cast<std::uint64_t>(value)).c_str();
    bytes_ += ' ';
  }

  void text(std::string_view value) {
    number(value.size());
    bytes_ += value;
    bytes_ += '\n';
  }

  // Only the part of `value` that differs from `base`.
  void text_like(std::string_view value, std::string_view base) {
    const auto head =
        static_cast<std::size_t>(std::ranges::mismatch(value, base).in1 - value.begin());
    value.remove_prefix(head);
    base.remove_prefix(head);
    const auto tail = static_cast<std::size_t>(
        std::mismatch(value.rbegin(), value.rend(), base.rbegin(), base.rend()).first -
        value.rbegin());
    number(head);
    number(tail);
    text(value.substr(0, value.size() - tail));
  }

  template <class Item, class Fields>
  void list(const std::vector<Item>& items, Fields fields) {
    number(items.size());
    for (const Item& item : items) fields(item);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// After its first failure it reads only zeros and empty texts.
class FieldReader {
 public:
  explicit FieldReader(std::string_view bytes) : rest_(bytes) {}

  template <class Number>
  void number(Number& value, Number largest = std::numeric_limits<Number>::max()) {
    std::uint64_t parsed = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), parsed);
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    expect(error == std::errc() && parsed <= static_cast<std::uint64_t>(largest));
    skip(' ');
    value = static_cast<Number>(ok_ ? parsed : 0);
  }

  void text(std::string& value) {
    std::size_t size = 0;
    number(size, rest_.size());
    value = rest_.substr(0, size);
    rest_.remove_prefix(value.size());
    skip('\n');
  }

  void text_like(std::string& value, std::string_view base) {
    std::size_t head = 0;
    std::size_t tail = 0;
    number(head, base.size());
    number(tail, base.size() - head);
    text(value);
    value.insert(0, base.substr(0, head));
    value += base.substr(base.size() - tail);
  }

  template <class Item, class Fields>
  void list(std::vector<Item>& items, Fields fields) {
    std::size_t count = 0;
    number(count, rest_.size());
    while (ok_ && items.size() < count) fields(items.emplace_back());
  }

  bool ok() const { return ok_; }
  std::string_view rest() const { return rest_; }

 private:
  void expect(bool condition) { ok_ = ok_ && condition; }

  void skip(char separator) {
    expect(rest_.starts_with(separator));
    rest_.remove_prefix(ok_ ? 1 : rest_.size());
  }

  std::string_view rest_;
  bool ok_ = true;
};

// These two are the format: each serves for both writing and reading.
template <class Fields, class Summary>
void summary_fields(Fields& fields, Summary& summary, std::uint64_t version) {
  fields.text(summary.id);
  fields.text(summary.label.tool);
  fields.text(summary.label.client);
  fields.text(summary.label.summary);
  fields.text(summary.undoes);
  fields.number(summary.undoable);
  fields.list(summary.files, [&](auto& file) {
    fields.number(file.action, FileAction::restored);
    fields.number(file.is_folder);
    fields.text(file.path);
    fields.text(file.moved_from);
  });
  if (version < 2) return;
  fields.text(summary.undoes_in_part);
  fields.list(summary.marks, [&](auto& mark) {
    fields.number(mark.inode);
    fields.number(mark.created_ns);
    fields.number(mark.modified_ns);
    fields.number(mark.was_script);
    fields.number(mark.only_respelt);
    fields.text(mark.kept_as);
  });
}

template <class Fields, class Whole>
void body_fields(Fields& fields, Whole& record, std::uint64_t version) {
  fields.text(record.vault_path);
  fields.number(record.vault_inode);
  fields.list(record.erased, [&](auto& path) { fields.text(path); });
  fields.list(record.edits, [&](auto& edit) {
    fields.text(edit.path);
    fields.number(edit.inode);
    fields.text(edit.before);
    fields.text_like(edit.after, edit.before);
  });
  fields.list(record.steps, [&](auto& step) {
    fields.number(step.kind, StepKind::discard);
    fields.number(step.wave);
    fields.text(step.from);
    fields.text(step.to);
    fields.number(step.census.files);
    fields.number(step.census.bytes);
    fields.number(step.census.digest);
    fields.text(step.content);
  });
  if (version < 2) return;
  fields.list(record.renamings, [&](auto& renaming) {
    for (auto* text : {&renaming.kind, &renaming.path, &renaming.from, &renaming.to}) {
      fields.text(*text);
    }
  });
  if (version < 3) return;
  fields.list(record.members, [&](auto& id) { fields.text(id); });
}

std::optional<FieldReader> checked_part(std::string_view bytes, std::size_t begin,
                                        std::size_t end) {
  if (end > bytes.size() || end - begin < kChecksumBytes) return std::nullopt;
  const std::string_view part = bytes.substr(begin, end - begin - kChecksumBytes);
  if (bytes.substr(end - kChecksumBytes, kChecksumBytes) != checksum_line(part)) {
    return std::nullopt;
  }
  return FieldReader(part);
}

// A step can be in no later wave than its position.
bool has_sound_waves(const std::vector<Step>& steps) {
  return std::ranges::is_sorted(steps, {}, &Step::wave) &&
         (steps.empty() || steps.back().wave < steps.size());
}

}  // namespace

void Census::add(const FileInfo& file) {
  ++files;
  bytes += file.size;
  digest += stable_hash(fmt::format("{} {}", file.size, file.modified_ns));
}

const FileMark& RecordSummary::mark(std::size_t file) const {
  static const FileMark kUnknown;
  return file < marks.size() ? marks[file] : kUnknown;
}

std::string make_change_id(std::int64_t time_us) {
  return fmt::format("{:0{}x}{}", time_us, kIdTimeDigits, platform::random_hex(2));
}

bool is_change_id(std::string_view text) {
  return is_hex(text, kIdLength);
}

std::int64_t change_time_us(std::string_view id) {
  std::int64_t time = 0;
  const std::string_view digits = id.substr(0, kIdTimeDigits);
  std::from_chars(digits.data(), digits.data() + digits.size(), time, 16);
  return time;
}

std::string scratch_path(std::string_view folder, std::string_view change_id, char purpose,
                         std::size_t number) {
  return join_path(folder, fmt::format(".vaultcarver-{}-{}{}.tmp", change_id, purpose, number));
}

std::string encode_record(const Record& record) {
  // Version 3 adds only members, so no finished record needs it.
  const std::uint64_t version = record.members.empty() ? 2 : RecordHeader::kVersion;
  FieldWriter summary;
  summary_fields(summary, record.summary, version);
  std::size_t expected_size = summary.bytes().size() * 4;
  for (const Edit& edit : record.edits) expected_size += edit.before.size() + edit.after.size();
  FieldWriter body(expected_size);
  body_fields(body, record, version);

  std::string bytes =
      fmt::format("{}{} {} {} \n", kRecordMagic, version, summary.bytes().size() + kChecksumBytes,
                  body.bytes().size() + kChecksumBytes);
  bytes.reserve(bytes.size() + summary.bytes().size() + body.bytes().size() + 2 * kChecksumBytes);
  for (const FieldWriter* part : {&summary, &body}) {
    bytes.append(part->bytes()).append(checksum_line(part->bytes()));
  }
  return bytes;
}

std::optional<RecordHeader> decode_header(std::string_view bytes) {
  if (!bytes.starts_with(kRecordMagic)) return std::nullopt;
  FieldReader fields(bytes.substr(kRecordMagic.size()));
  RecordHeader header;
  fields.number(header.version);
  if (fields.ok() && !header.is_known()) return header;

  constexpr std::size_t kLongestPart = std::numeric_limits<std::size_t>::max() / 4;
  std::size_t summary_size = 0;
  std::size_t body_size = 0;
  fields.number(summary_size, kLongestPart);
  fields.number(body_size, kLongestPart);
  if (!fields.ok() || !fields.rest().starts_with('\n')) return std::nullopt;
  header.summary_begin = bytes.size() - fields.rest().size() + 1;
  header.body_begin = header.summary_begin + summary_size;
  header.end = header.body_begin + body_size;
  return header;
}

std::optional<RecordSummary> decode_summary(std::string_view bytes) {
  const auto header = decode_header(bytes);
  auto fields =
      header ? checked_part(bytes, header->summary_begin, header->body_begin) : std::nullopt;
  if (!fields) return std::nullopt;
  RecordSummary summary;
  summary_fields(*fields, summary, header->version);
  if (!fields->ok() || !fields->rest().empty() || !is_change_id(summary.id)) return std::nullopt;
  return summary;
}

std::optional<Record> decode_record(std::string_view bytes) {
  auto summary = decode_summary(bytes);
  if (!summary) return std::nullopt;
  const auto header = decode_header(bytes);
  auto fields = checked_part(bytes, header->body_begin, header->end);
  if (!fields) return std::nullopt;
  Record record{.summary = std::move(*summary)};
  body_fields(*fields, record, header->version);
  if (!fields->ok() || !has_sound_waves(record.steps) ||
      !std::ranges::all_of(record.members, is_change_id))
    return std::nullopt;
  return record;
}

}  // namespace vc::vault
