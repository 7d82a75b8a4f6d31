#include "src/tools/view/change_view.h"

#include <algorithm>
#include <numeric>

#include "base/limits.h"
#include "base/text/decode.h"
#include "base/text/unicode.h"
#include "drawing/files/store.h"
#include "notes/files/note_file.h"
#include "notes/formats/formats.h"
#include "notes/parse/note.h"
#include "src/tools/view/picture_view.h"
#include "src/tools/view/scene_changes.h"
#include "src/tools/view/text_view.h"

namespace vc::tools {
namespace {

// A page stays under what a chat client takes, and takes a moment however large the change is.
constexpr std::size_t kFilesInAView = 60;
constexpr std::size_t kPicturedFilesInAView = 3;
constexpr std::size_t kBytesInAView = 200'000;

struct ViewBudget {
  std::size_t text_bytes;
  std::size_t picture_bytes;
  std::size_t items;
};
constexpr ViewBudget kGlanceBudget{30'000, 200'000, 200};
constexpr ViewBudget kWholeBudget{2 * limits::kMiB, 8 * limits::kMiB, limits::kGraphNodes};

bool only_followed(const vault::FileSides& change) {
  return change.only_respelt && change.file.action == vault::FileAction::modified;
}

// One of a file's two states.
struct ViewedSide {
  ViewedSide(const char* which, const std::string& at, const std::optional<std::string>& held)
      : name(which), path(at), bytes(held) {
    if (!bytes) return;
    is_binary = notes::detect_text_encoding(*bytes) == notes::TextEncoding::binary;
    if (is_binary) return;
    std::optional<DecodedText> decoded = decode_text(*bytes);
    text = decoded ? std::move(decoded->text) : std::string(without_bom(*bytes));
    const notes::Format& format = notes::format_of(path);
    std::size_t written_end = 0;
    if (format.type == notes::FileType::note) {
      const auto map = notes::Note::scan(text).drawing();
      if (!map) return;
      written_end = map->data.begin;
    } else if (!format.is_drawing && format.type != notes::FileType::canvas) {
      return;
    }
    if (auto opened = drawing::open_drawing(path, text)) {
      drawing.emplace(*std::move(opened));
      own_text_size = written_end;
    }
  }

  // Of a drawing, the Markdown before its data.
  std::string_view own_text() const { return std::string_view(text).substr(0, own_text_size); }

  const char* name;
  const std::string& path;
  const std::optional<std::string>& bytes;
  bool is_binary = false;
  std::string text;
  std::size_t own_text_size = std::string::npos;
  std::optional<drawing::Drawing> drawing;
};

// False if there is nothing to see in pictures, so that the text must tell.
bool add_drawing_view(Json& file, const Call& call, const ViewedSide& before,
                      const ViewedSide& after, const ViewBudget& budget) {
  if ((before.bytes && !before.drawing) || (after.bytes && !after.drawing)) return false;
  if (before.drawing && after.drawing) {
    Json items = scene_changes(before.drawing->scene(), after.drawing->scene());
    if (items.empty() &&
        before.drawing->scene().background() == after.drawing->scene().background()) {
      return false;
    }
    auto& list = items.get_ref<Json::array_t&>();
    const auto moved = std::ranges::stable_partition(
        list, [](const Json& item) { return string_member(item, "change") != "moved"; });
    file["movedCount"] = moved.size();
    file["itemCount"] = list.size() - moved.size();
    list.resize(std::min(list.size() - moved.size(), budget.items));
    file["items"] = std::move(items);
  }
  for (const ViewedSide* side : {&before, &after}) {
    if (!side->drawing) continue;
    Result<Json> picture =
        drawing_picture_view(call, side->path, *side->drawing, {}, budget.picture_bytes);
    if (picture) {
      file[side->name] = *std::move(picture);
    } else {
      file["problem"] = picture.error().message;
    }
  }
  return true;
}

bool add_image_view(Json& file, const ViewedSide& before, const ViewedSide& after,
                    const ViewBudget& budget) {
  for (const ViewedSide* side : {&before, &after}) {
    if (!side->bytes || !notes::format_of(side->path).is_picture) continue;
    if (auto picture = image_picture_view(*side->bytes, budget.picture_bytes)) {
      file[side->name] = *std::move(picture);
    }
  }
  return file.contains("before") || file.contains("after");
}

}  // namespace

Json file_heading(const vault::ChangedFile& file) {
  Json heading{{"path", file.path}, {"action", vault::action_name(file.action)}};
  if (!file.moved_from.empty()) heading["from"] = file.moved_from;
  if (file.is_folder) heading["kind"] = "folder";
  return heading;
}

Json file_view(const Call& call, const vault::FileSides& change, bool is_whole) {
  const vault::ChangedFile& changed = change.file;
  Json file = file_heading(changed);
  if (only_followed(change)) file["followed"] = true;
  if (change.before) file["bytesBefore"] = change.before->size();
  if (change.after) file["bytesAfter"] = change.after->size();
  if (!change.before && !change.after) return file;

  const ViewBudget& budget = is_whole ? kWholeBudget : kGlanceBudget;
  const std::string& earlier_path = changed.moved_from.empty() ? changed.path : changed.moved_from;
  const ViewedSide before("before", earlier_path, change.before);
  const ViewedSide after("after", changed.path, change.after);
  if (add_image_view(file, before, after, budget)) return file;
  if (before.is_binary || after.is_binary) {
    file["binary"] = true;
    return file;
  }
  const TextViewOptions options{notes::is_note_path(changed.path), change.only_respelt ? 0U : 2U,
                                budget.text_bytes};
  const bool is_pictured = add_drawing_view(file, call, before, after, budget);
  if (before.drawing && after.drawing) {
    add_text_view(file, before.own_text(), after.own_text(), options);
  }
  if (!is_pictured && !file.contains("hunks"))
    add_text_view(file, before.text, after.text, options);
  return file;
}

Json change_view(const Call& call, const vault::ChangeContents& contents,
                 const mcp::Viewing& wanted) {
  std::vector<std::size_t> order(contents.files.size());
  std::iota(order.begin(), order.end(), 0);
  const auto followed = std::ranges::stable_partition(
      order, [&](std::size_t index) { return !only_followed(contents.files[index]); });

  Json files = Json::array();
  std::size_t bytes = 0;
  std::size_t pictured = 0;
  const std::size_t most_files = wanted.is_one_whole_file ? 1 : kFilesInAView;
  for (std::size_t at = wanted.first_file; at < order.size(); ++at) {
    if (files.size() == most_files || bytes > kBytesInAView || pictured == kPicturedFilesInAView) {
      break;
    }
    Json file = file_view(call, contents.with_bytes(order[at]), wanted.is_one_whole_file);
    bytes += dump_json(file).size();
    if (file.contains("before") || file.contains("after")) ++pictured;
    files.push_back(std::move(file));
  }
  return {
      {"fileCount", order.size()}, {"followedCount", followed.size()}, {"files", std::move(files)}};
}

}  // namespace vc::tools
