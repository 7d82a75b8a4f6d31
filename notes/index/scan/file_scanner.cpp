#include "notes/index/scan/file_scanner.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/documents/document_terms.h"
#include "notes/formats/file_references.h"
#include "notes/index/indexed_lists.h"
#include "notes/index/scan/facts.h"
#include "notes/index/scan/link_display.h"
#include "notes/index/scan/property_facts.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/index/words/words.h"
#include "notes/links/file_names.h"
#include "notes/parse/note.h"
#include "notes/references/link_reference.h"
#include "notes/yaml/properties.h"
#include "vault/cache/extracted_texts.h"
#include "vault/watch/file_versions.h"

namespace vc::notes {
namespace {

constexpr std::size_t kFirstLineCharacters = 80;

// Fills one segment, on one thread.
class SegmentScanner {
 public:
  SegmentScanner(const vault::VaultReader& reader, const Exclusions& exclusions)
      : reader_(reader), exclusions_(exclusions) {}

  void scan(std::string_view path) {
    const std::string key = policy::name_key(path);
    facts_.clear();
    format_ = &format_of(path);
    file_ = {.path = path, .key = key, .type = format_->type};
    file_.hidden = !reader_.gate().can_read(path);
    if (!file_.hidden) {
      looked_at_ = std::chrono::system_clock::now().time_since_epoch();
      if (!read()) return;
      file_.excluded = exclusions_.covers(path);
      add_content();
      if (file_.holds_queries) add_term(Field::queries, {});
      add_words(base_name(path), Usage::once() + Usage::only(Usage::in_name));
    }
    add_term(Field::file_name, file_name(key));
    if (file_.unread != Unread::no && file_.unread != Unread::too_large) file_.version = 0;
    file_.facts = facts_;
    segment_->add_file(file_);
    for (PostingsBuilder& builder : builders_) builder.end_file();
  }

  std::size_t size() const { return segment_->files().size(); }

  std::shared_ptr<const Segment> finish() && {
    segment_->seal();
    // The words last: they need the most room, and by then the other logs have gone.
    for (std::size_t field = kFieldCount; field-- > 0;) {
      segment_->set_postings(static_cast<Field>(field), std::move(builders_[field]).finish());
    }
    return std::move(segment_);
  }

 private:
  bool has_text() const { return format_->keep_searchable_text != nullptr; }

  // False if there is no such file any more.
  bool read() {
    if (has_text()) {
      const Result<vault::FileInfo> info =
          read_file_text(reader_, file_.path, text_, &file_.is_utf8);
      if (info) return take_stat(*info);
      const Errc reason = info.error().code;
      file_.unread = reason == Errc::limit_exceeded ? Unread::too_large : Unread::failed;
      if (reason == Errc::note_missing) return false;
    }
    const auto path = reader_.gate().known_for_list(file_.path);
    if (!path) return false;
    const auto info = reader_.stat(*path);
    return !info || (info->has_value() && take_stat(**info));
  }

  bool take_stat(const vault::FileInfo& info) {
    file_.created_ns = info.created_ns;
    file_.modified_ns = info.modified_ns;
    file_.size = info.size;
    if (!may_change_unseen(info, looked_at_.count())) file_.version = vault::version_hash(info);
    return info.is_file();
  }

  void add_content() {
    file_.is_drawing = file_.type == FileType::plain_drawing;
    if (file_.unread != Unread::no) add_term(Field::unread, {});
    if (format_->extraction != Extraction::none) return add_extracted_text();
    if (!has_text()) {
      // Past this size a script is someone's library, and a base cannot be run.
      file_.holds_queries = format_->references != nullptr && file_.size <= limits::kQueryBytes &&
                            !contains(file_.path, "node_modules/");
    }
    if (!has_text() || file_.unread != Unread::no) return;
    if (file_.type == FileType::note) {
      add_note(Note::scan(text_));
    } else {
      add_references(format_->references(text_, {}));
    }
    if (file_.type != FileType::note || file_.is_drawing) format_->keep_searchable_text(text_);
    add_text(text_);
  }

  // Only what is in the cache: `Documents` fills that, and then has the file scanned again.
  void add_extracted_text() {
    using State = vault::ExtractedText::State;
    const auto found = find_extracted_text(reader_, file_.path);
    std::string_view stage = document_term::kAwaitsOcr;
    if (!found && format_->extraction == Extraction::pdf) stage = document_term::kAwaitsText;
    if (found && found->state == State::done) stage = document_term::kDone;
    if (found && found->state == State::failed) stage = document_term::kFailed;
    add_term(Field::document, stage);
    if (found) add_text(found->text);
  }

  void add_note(const Note& note) {
    Result<Properties> parsed = Properties::read(note);
    file_.invalid_frontmatter = !parsed;
    const Properties properties = std::move(parsed).value_or({});
    add_properties(properties);
    append_list_facts(facts_, note);
    add_tags_and_aliases(properties);
    add_references(references_in(note, file_.invalid_frontmatter ? nullptr : &properties, {}));
    for (const Tag& tag : note.inline_tags()) add_tag(tag.name, false);
    add_outline(note);
    for (const Task& task : note.tasks()) {
      ++(note.text(task.mark) == " " ? file_.open_tasks : file_.done_tasks);
    }
    file_.is_drawing = note.drawing().has_value();
  }

  void add_properties(const Properties& properties) {
    const std::vector<YamlNode>& members = properties.root().children;
    for (std::size_t key = 0; key + 1 < members.size(); key += 2) {
      const YamlNode& value = members[key + 1];
      append_property(facts_, members[key].text, value);
      add_term(Field::property, fold_case(members[key].text));
    }
  }

  void add_tags_and_aliases(const Properties& properties) {
    for (const std::string& tag : properties.tags()) add_tag(tag, true);
    for (const std::string& alias : properties.aliases()) {
      append_fact(facts_, Fact::alias, alias);
      add_term(Field::alias, fold_case(alias));
      add_words(alias, Usage::only(Usage::in_alias));
    }
  }

  void add_tag(std::string_view name, bool in_frontmatter) {
    append_fact(facts_, Fact::tag, name, in_frontmatter);
    // Every parent is a term of its own, so absurd depth would take quadratic room.
    for (std::size_t depth = 1, end = 0; end < name.size(); ++depth) {
      end = depth < kDeepestIndexedTag ? name.find('/', end + 1) : name.size();
      const std::string_view spelling = name.substr(0, end);
      const std::string folded = fold_case(spelling);
      add_term(Field::tag, folded);
      if (folded != spelling) add_term(Field::tag_spelling, spelling);
    }
  }

  void add_references(const References& references) {
    for (const Reference& link : references) {
      if (link.is_link) {
        append_fact(facts_, Fact::link, link.link_path(),
                    (link.embed ? kEmbedFact : 0) | (is_wikilink(link) ? kWikilinkFact : 0) |
                        (link.is_literal ? kLiteralFact : 0));
        if (!link.subpath.empty()) append_fact(facts_, Fact::link_subpath, link.subpath);
        if (!link.property.empty()) append_fact(facts_, Fact::link_property, link.property);
        append_link_display(facts_, link.text);
      } else if (link.named == Named::link && link.subpath.empty()) {
        append_fact(facts_, Fact::named_file, link.name);
      } else {
        file_.holds_queries = true;
        continue;
      }
      if (!link.name.empty()) add_term(Field::link_name, link_name_key(link.name));
    }
  }

  void add_outline(const Note& note) {
    headings_.clear();
    for (const Heading& heading : note.headings()) {
      append_fact(facts_, Fact::heading, note.text(heading.text), heading.level);
      if (heading.range.begin < note.prose_end()) headings_.append(note.text(heading.text)) += '\n';
    }
    add_words(headings_, Usage::only(Usage::in_heading));
    for (const Block& block : note.blocks()) {
      append_fact(facts_, Fact::block_id, note.text(block.id));
    }
    const std::string_view body = trim_start(note.text(note.body()));
    const std::string_view line = trim_end(body.substr(0, body.find_first_of("\r\n")));
    append_fact(facts_, Fact::first_line, first_characters(line, kFirstLineCharacters));
  }

  void add_text(std::string_view text) {
    add_words(text, Usage::once());
    file_.words = terms_.words().size() + terms_.pairs().size();
    file_.text_hash = hash_of_text(text);
    file_.word_units = count_word_units(text);
  }

  void add_words(std::string_view text, Usage usage) {
    folded_.assign(text);
    terms_.assign(folded_);
    add_terms(Field::word, terms_.words(), usage);
    add_terms(Field::pair, terms_.pairs(), usage);
  }

  void add_terms(Field field, std::span<const Term> terms, Usage usage) {
    while (!terms.empty()) {
      const std::size_t count = std::min(terms.size(), keys_.size());
      for (std::size_t index = 0; index < count; ++index) {
        keys_[index] = TermKey::from_padded(terms[index].of(folded_));
      }
      builders_[static_cast<std::size_t>(field)].add(std::span(keys_).first(count), usage);
      terms = terms.subspan(count);
    }
  }

  void add_term(Field field, std::string_view term) {
    builders_[static_cast<std::size_t>(field)].add(TermKey(term));
  }

  const vault::VaultReader& reader_;
  const Exclusions& exclusions_;
  std::shared_ptr<Segment> segment_ = std::make_shared<Segment>();
  std::array<PostingsBuilder, kFieldCount> builders_;

  // Of the file in hand; members so that their memory is reused.
  const Format* format_ = nullptr;
  IndexedFile file_;
  std::chrono::nanoseconds looked_at_{};
  std::string text_;
  std::string facts_;
  std::string headings_;
  FoldedText folded_;
  Terms terms_;
  std::array<TermKey, 64> keys_;
};

// Each segment has a vocabulary of its own, so a thread must have enough files to be worth one.
std::size_t scanning_threads_for(std::size_t files) {
  constexpr std::size_t kFilesWorthTwoThreads = 128;
  constexpr std::size_t kFilesForEachFurtherThread = 8'000;
  if (files < kFilesWorthTwoThreads) return 1;
  return std::min(worker_count(), 2 + files / kFilesForEachFurtherThread);
}

}  // namespace

Segments scan_files(const vault::VaultReader& reader, const Exclusions& exclusions,
                    std::span<const std::string> paths, const ScanListener& listener) {
  constexpr std::size_t kFilesInTurn = 32;
  // Bounds the memory that a build takes, and what is lost if it is cut short.
  constexpr std::size_t kMostFilesInSegment = 18'000;
  Segments segments;
  std::mutex segments_mutex;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> abandoned = false;
  // Null if no file was left.
  const auto scan_segment = [&]() -> std::shared_ptr<const Segment> {
    SegmentScanner scanner(reader, exclusions);
    for (std::size_t first = 0; scanner.size() < kMostFilesInSegment &&
                                (first = next.fetch_add(kFilesInTurn)) < paths.size();) {
      const auto turn = paths.subspan(first, std::min(kFilesInTurn, paths.size() - first));
      for (const std::string& path : turn) scanner.scan(path);
      if (listener.on_progress && !listener.on_progress(turn.size())) abandoned = true;
      if (abandoned) return nullptr;
    }
    return scanner.size() == 0 ? nullptr : std::move(scanner).finish();
  };
  parallel_for(scanning_threads_for(paths.size()), 1, [&](std::size_t, std::size_t) {
    while (next < paths.size()) {
      std::shared_ptr<const Segment> segment = scan_segment();
      if (!segment) return;
      if (listener.on_segment) listener.on_segment(segment);
      const std::scoped_lock lock(segments_mutex);
      segments.push_back(std::move(segment));
    }
  });
  return abandoned ? Segments() : segments;
}

}  // namespace vc::notes
