#include "notes/search/model/tokenizer_file.h"

#include "base/json.h"

namespace vc::notes {
namespace {

// nlohmann's SAX interface.
class TokenizerReader {
 public:
  explicit TokenizerReader(TokenizerFile& file) : file_(file) {}

  bool null() { return scalar({}); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return number(value); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(false); }
  bool start_array(std::size_t /*size*/) { return open(true); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  static bool parse_error(std::size_t, const std::string&, const Json::exception&) { return false; }

  bool key(std::string& name) {
    levels_.back().key = name;
    return true;
  }

  bool string(std::string& value) {
    if (part_ == Part::vocabulary) {
      file_.vocabulary.add(value, std::ssize(file_.scores));
    }
    return scalar(value);
  }

 private:
  // Merges are passed over: in a byte BPE their order is that of the ids.
  enum class Part : std::uint8_t { settings, vocabulary, merges };

  struct Level {
    bool is_array = false;
    std::size_t count = 0;
    std::string key;
  };

  bool number(double value) {
    constexpr double kLargestId = 1e9;
    const auto whole = static_cast<TokenId>(std::clamp(value, -1.0, kLargestId));
    if (part_ != Part::vocabulary) return scalar(std::to_string(whole));
    if (levels_.back().is_array) {
      file_.scores.push_back(static_cast<float>(std::clamp(value, -kLargestId, kLargestId)));
    } else {
      file_.vocabulary.add(levels_.back().key, whole);
    }
    return true;
  }

  bool scalar(std::string_view value) {
    if (levels_.empty()) return false;
    if (part_ == Part::settings) {
      std::string path;
      for (const Level& level : levels_) {
        path += "/" + (level.is_array ? std::to_string(level.count) : level.key);
      }
      file_.settings[path] = value;
    }
    ++levels_.back().count;
    return true;
  }

  bool open(bool is_array) {
    if (levels_.size() == 2 && levels_[0].key == "model") {
      if (levels_[1].key == "vocab") part_ = Part::vocabulary;
      if (levels_[1].key == "merges") part_ = Part::merges;
    }
    levels_.push_back({.is_array = is_array});
    constexpr std::size_t kDeepestLevel = 32;
    return levels_.size() < kDeepestLevel;
  }

  bool close() {
    levels_.pop_back();
    if (levels_.size() == 2) part_ = Part::settings;
    if (!levels_.empty()) ++levels_.back().count;
    return true;
  }

  TokenizerFile& file_;
  std::vector<Level> levels_;
  Part part_ = Part::settings;
};

}  // namespace

std::optional<TokenizerFile> TokenizerFile::parse(std::string_view json) {
  TokenizerFile file;
  TokenizerReader reader(file);
  if (!Json::sax_parse(json.data(), json.data() + json.size(), &reader)) return std::nullopt;
  return file;
}

std::string_view TokenizerFile::setting(const std::string& path) const {
  const auto found = settings.find(path);
  return found == settings.end() ? std::string_view() : found->second;
}

std::string_view TokenizerFile::setting_in(const std::string& section,
                                           std::string_view ending) const {
  for (const auto& [path, value] : settings) {
    if (path.starts_with(section) && path.ends_with(ending)) return value;
  }
  return {};
}

bool TokenizerFile::has_step(const std::string& section, std::string_view type) const {
  return std::ranges::any_of(settings, [&](const auto& entry) {
    return entry.first.starts_with(section) && entry.first.ends_with("/type") &&
           entry.second == type;
  });
}

}  // namespace vc::notes
