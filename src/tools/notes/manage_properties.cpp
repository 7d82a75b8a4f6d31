// manage_frontmatter and manage_tags.
#include "notes/edit/tags.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"
#include "src/tools/notes/note_summary.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

enum class PropertyOperation : std::uint8_t { get, set, remove };
enum class TagOperation : std::uint8_t { add, remove, list };

const Choices<PropertyOperation> kPropertyOperations = {{"get", PropertyOperation::get},
                                                        {"set", PropertyOperation::set},
                                                        {"delete", PropertyOperation::remove}};
const Choices<TagOperation> kTagOperations = {
    {"add", TagOperation::add}, {"remove", TagOperation::remove}, {"list", TagOperation::list}};

struct FrontmatterArgs {
  Target target;
  PropertyOperation operation = PropertyOperation::get;
  std::string key;
  std::optional<Json> value;
};

struct TagsArgs {
  Target target;
  TagOperation operation = TagOperation::list;
  std::vector<std::string> tags;
  notes::TagLocation location = notes::TagLocation::frontmatter;
};

Reply wrapped_result(Json result) {
  return Json{{"result", std::move(result)}};
}

// The operations that only read need no more than read access.
Result<Reply> read_metadata(
    const Call& call, const Target& target, Json result,
    const std::function<void(Json&, const notes::Note&, const notes::Properties&)>& describe) {
  VC_TRY(const policy::ReadPath path, target_for_read(call, target));
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  VC_TRY(const std::string_view text, file.readable_text());
  describe_read_file(result, file);
  const notes::Note note = notes::Note::scan(text);
  describe(result, note, properties_or_notice(result, note));
  return wrapped_result(std::move(result));
}

Result<Reply> manage_frontmatter(WriteCall& call, const FrontmatterArgs& args) {
  Json result{{"operation", choice_name(kPropertyOperations, args.operation)}, {"key", args.key}};
  if (args.operation == PropertyOperation::get) {
    return read_metadata(
        call, args.target, std::move(result),
        [&](Json& fields, const notes::Note&, const notes::Properties& properties) {
          const notes::YamlNode* value = properties.find(notes::key_meant_by(properties, args.key));
          fields["exists"] = value != nullptr;
          fields["value"] = value != nullptr ? notes::yaml_to_json(*value) : Json();
        });
  }
  if (args.operation == PropertyOperation::set && !args.value) {
    return Error(Errc::value_required, "The operation \"set\" needs a `value`.",
                 "Pass any JSON value; null counts as one.");
  }
  VC_TRY(const policy::WritePath path, target_for_write(call, args.target));
  VC_CHECK(check_is_markdown(path));
  VC_TRY(const std::string edited, edit_note(call, path, [&](const notes::Note& note) {
           const std::string key =
               notes::key_meant_by(notes::Properties::read_or_empty(note), args.key);
           return args.operation == PropertyOperation::set
                      ? notes::set_property(note, key, *args.value)
                      : notes::delete_property(note, key);
         }));
  VC_TRY(const notes::Properties properties, notes::Properties::read(edited));
  result["path"] = path.relative();
  result["frontmatter"] = properties.to_json();
  return wrapped_result(std::move(result));
}

Result<Reply> manage_tags(WriteCall& call, const TagsArgs& args) {
  Json result{{"operation", choice_name(kTagOperations, args.operation)}};
  if (args.operation == TagOperation::list) {
    return read_metadata(
        call, args.target, std::move(result),
        [](Json& fields, const notes::Note& note, const notes::Properties& properties) {
          const notes::NoteTags tags = notes::tags_of_note(note, properties);
          fields["tags"] = {
              {"frontmatter", tags.frontmatter}, {"inline", tags.body}, {"all", tags.all}};
        });
  }
  if (args.tags.empty()) {
    return Error(Errc::tags_required, "Adding and removing need `tags`.",
                 R"(Pass at least one, such as ["project/garden"].)");
  }
  VC_TRY(const policy::WritePath path, target_for_write(call, args.target));
  VC_CHECK(check_is_markdown(path));
  result["path"] = path.relative();
  const auto change = args.operation == TagOperation::add ? notes::add_tags : notes::remove_tags;
  VC_TRY(const std::string edited,
         edit_note(call, path, [&](const notes::Note& note) -> Result<std::vector<Splice>> {
           VC_TRY(notes::TagEdit edit, change(note, args.tags, args.location));
           result["applied"] = edit.applied;
           result["skipped"] = edit.skipped;
           return std::move(edit.splices);
         }));
  const notes::Note after = notes::Note::scan(edited);
  result["tags"] = notes::tags_of_note(after, notes::Properties::read_or_empty(after)).all;
  return wrapped_result(std::move(result));
}

}  // namespace

Tool manage_frontmatter_tool() {
  return define_tool<FrontmatterArgs>({
      .name = "obsidian_manage_frontmatter",
      .title = "Manage a property",
      .summary =
          "Get, set or delete one top-level frontmatter key. The rest of the YAML keeps its bytes.",
      .access = Access::write,
      .one_file = true,
      .params = {target_param(&FrontmatterArgs::target),
                 required("operation", &FrontmatterArgs::operation, "", kPropertyOperations),
                 required("key", &FrontmatterArgs::key, "").min_size(1),
                 optional("value", &FrontmatterArgs::value, "A string is never parsed.")},
      .outputs = {{"result", JsonType::object}},
      .errors = {Errc::note_missing, Errc::value_required, Errc::frontmatter_invalid,
                 Errc::patch_rejected, Errc::not_utf8, Errc::drawing_protected},
      .write = manage_frontmatter,
  });
}

Tool manage_tags_tool() {
  return define_tool<TagsArgs>({
      .name = "obsidian_manage_tags",
      .title = "Manage a note's tags",
      .summary = "Add, remove or list one note's tags. Case is ignored; a never matches a/b.",
      .access = Access::write,
      .one_file = true,
      .params = {target_param(&TagsArgs::target),
                 required("operation", &TagsArgs::operation, "", kTagOperations),
                 optional("tags", &TagsArgs::tags, "").non_empty_items(),
                 optional("location", &TagsArgs::location, "",
                          {{"frontmatter", notes::TagLocation::frontmatter},
                           {"inline", notes::TagLocation::body},
                           {"both", notes::TagLocation::both}})},
      .outputs = {{"result", JsonType::object}},
      .errors = {Errc::note_missing, Errc::tags_required, Errc::frontmatter_invalid,
                 Errc::patch_rejected, Errc::not_utf8, Errc::drawing_protected},
      .write = manage_tags,
  });
}

}  // namespace vc::tools
