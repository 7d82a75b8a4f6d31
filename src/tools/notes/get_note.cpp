#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "drawing/render/image.h"
#include "notes/documents/documents.h"
#include "notes/index/index.h"
#include "notes/yaml/properties.h"
#include "query/render/render.h"
#include "src/tools/notes/note_summary.h"
#include "src/tools/notes/note_tools.h"
#include "structure/file_sets.h"

namespace vc::tools {
namespace {

enum class NoteFormat : std::uint8_t { content, full, document_map, section, rendered };

const Choices<NoteFormat> kNoteFormats = {{"content", NoteFormat::content},
                                          {"full", NoteFormat::full},
                                          {"document-map", NoteFormat::document_map},
                                          {"section", NoteFormat::section},
                                          {"rendered", NoteFormat::rendered}};

struct GetNoteArgs {
  Target target;
  NoteFormat format = NoteFormat::content;
  std::optional<notes::Section> section;
  bool include_links = false;
  std::optional<std::size_t> start_line;
  std::optional<std::size_t> start_column;
  std::optional<std::size_t> max_chars;
  std::optional<std::size_t> pdf_page;

  notes::PageRequest page() const {
    return {{start_line.value_or(1), start_column.value_or(1)},
            max_chars.value_or(kPageCharacters),
            max_chars.has_value()};
  }
};

void add_content(Json& result, std::string_view text, const GetNoteArgs& args) {
  add_page(result, "content", text, {0, text.size()}, args.page());
  if (args.start_line > 1U && string_member(result, "content").empty()) {
    add_notice(result, "The note has only " + counted(split_lines(text).size(), "line") + ".");
  }
}

Json outgoing_links_as_written(const notes::Note& note) {
  Json links = Json::array();
  for (const bool wikilinks : {true, false}) {
    for (const notes::Link& link : note.links()) {
      if ((link.form == notes::LinkForm::wikilink) != wikilinks) continue;
      const std::string_view target =
          note.text(wikilinks ? link.path : Range{link.path.begin, link.subpath.end});
      if (target.empty()) continue;
      links.push_back({{"target", target}, {"type", wikilinks ? "wikilink" : "markdown"}});
    }
  }
  return links;
}

Result<void> add_links(Json& result, const Call& call, const notes::Note& note,
                       std::string_view path) {
  VC_TRY(const notes::IndexView index, call.index());
  const notes::IndexedFile* file = index.find(path);
  Json unresolved = Json::array();
  std::set<std::string_view> seen;
  for (const notes::IndexedLink& link :
       file != nullptr ? file->links() : std::vector<notes::IndexedLink>()) {
    if (seen.insert(link.path).second && index.resolve(path, link.path) == nullptr) {
      unresolved.push_back(link.path);
    }
  }
  result["outgoingLinks"] = outgoing_links_as_written(note);
  result["links"] =
      structure::paths_of(file != nullptr ? index.outgoing(*file) : notes::IndexedFiles());
  result["backlinks"] = structure::paths_of(index.backlinks(path));
  result["unresolvedLinks"] = std::move(unresolved);
  return {};
}

// The headings and blocks of as many lines as fit the page.
void add_document_map(Json& result, const notes::Note& note, const notes::PageRequest& page) {
  const auto headings = note.headings();
  const auto blocks = note.blocks();
  Json paths = Json::array();
  Json ids = Json::array();
  std::size_t characters = 0;
  std::size_t last_line = 0;
  for (std::size_t heading = 0, block = 0; heading < headings.size() || block < blocks.size();) {
    const bool is_heading =
        block == blocks.size() ||
        (heading < headings.size() && headings[heading].range.begin < blocks[block].id.begin);
    const std::size_t index = is_heading ? heading++ : block++;
    const std::size_t line =
        note.line_of(is_heading ? headings[index].range.begin : blocks[index].id.begin);
    if (line < page.start.line) continue;
    // Every path repeats its ancestors, so a whole map can be far larger than its note.
    if (characters > std::min(page.characters, limits::kRequestBytes) && line > last_line) {
      result["nextLine"] = line;
      break;
    }
    last_line = line;
    std::string name =
        is_heading ? notes::heading_path(note, index) : std::string(note.text(blocks[index].id));
    characters += count_characters(name) + 3;  // with its quotes and comma
    (is_heading ? paths : ids).push_back(std::move(name));
  }
  const notes::Properties properties = properties_or_notice(result, note);
  result["headings"] = std::move(paths);
  result["blocks"] = std::move(ids);
  result["frontmatterFields"] = properties.keys();
}

Result<void> add_section(Json& result, const notes::Note& note, const GetNoteArgs& args) {
  const notes::Section& section = *args.section;
  if (section.type == notes::SectionType::frontmatter) {
    VC_TRY(Json value, notes::read_property(note, section.target));
    result["section"] = section_to_json(section);
    result["valueJson"] = std::move(value);
    return {};
  }
  VC_TRY(const notes::SectionText found, notes::read_section_text(note, section));
  result["section"] = section_to_json({section.type, found.target});
  const auto begin = static_cast<std::size_t>(found.text.data() - note.text().data());
  add_page(result, "valueText", note.text(), {begin, begin + found.text.size()}, args.page());
  return {};
}

Result<void> add_rendered(Json& result, const Call& call, std::string_view path,
                          std::string_view text, const GetNoteArgs& args) {
  VC_TRY(const notes::IndexView index, call.index());
  VC_TRY(const query::Rendered rendered,
         query::render(path, text, {index, call.files(), call.progress(), now_ms()}));
  add_content(result, rendered.text, args);
  add_notice(result, rendered.notice);
  return {};
}

Result<void> add_format(Json& result, const Call& call, const notes::NoteFile& file,
                        const GetNoteArgs& args) {
  VC_TRY(const std::string_view text, file.readable_text());
  if (args.format == NoteFormat::content) {
    add_content(result, text, args);
    return {};
  }
  if (args.format == NoteFormat::rendered)
    return add_rendered(result, call, file.path(), text, args);
  const notes::Note note = notes::Note::scan(text);
  if (args.format == NoteFormat::document_map) {
    add_document_map(result, note, args.page());
    return {};
  }
  if (args.format == NoteFormat::section) return add_section(result, note, args);
  add_metadata(result, note, file.info());
  if (args.include_links) VC_CHECK(add_links(result, call, note, file.path()));
  add_content(result, text, args);
  return {};
}

Result<Reply> picture_reply(const notes::NoteFile& file, const drawing::ImageInfo& original) {
  VC_TRY(drawing::FittedImage fitted, drawing::fit_image(file.bytes()));
  std::string caption =
      fmt::format("{}: {}, {} by {} pixels, {}.", file.path(), drawing::mime_type(original.type),
                  original.width, original.height, counted(file.bytes().size(), "byte"));
  if (fitted.changed)
    caption += fmt::format(" Shown at {} by {}.", fitted.info.width, fitted.info.height);
  return Reply::of_image(
      {std::string(drawing::mime_type(fitted.info.type)), std::move(fitted.bytes)},
      std::move(caption));
}

// For clients that show only text: the facts on one line, then the note's text as it is.
Reply note_reply(Json result) {
  Json facts = Json::object();
  std::string_view text;
  for (const auto& [key, value] : result.items()) {
    if (key == "content" || key == "valueText") {
      text = value.get_ref<const std::string&>();
    } else {
      append_member(facts, key, value);
    }
  }
  Reply reply = Reply::of_text(dump_json(facts).append(text.empty() ? "" : "\n\n").append(text));
  reply.fields["result"] = std::move(result);
  return reply;
}

// The line on which a PDF's page starts.
Result<std::size_t> line_of_pdf_page(std::string_view text, std::size_t page, std::size_t pages) {
  if (page > pages) {
    return Error(Errc::invalid_arguments, "It has only " + counted(pages, "page") + ".",
                 "Ask for one of them, or leave `page` out.");
  }
  std::size_t begin = 0;
  for (; page > 1; --page) begin = text.find('\f', begin) + 1;
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, begin), '\n'));
}

// A PDF, or what is written in an image.
Result<Reply> document_reply(const Call& call, const policy::ReadPath& path, GetNoteArgs args) {
  if (args.format == NoteFormat::section || args.format == NoteFormat::document_map) {
    return Error(Errc::not_utf8, quote(path.relative()) + " is not a note, so it has no sections.",
                 "Read it with the format \"full\".");
  }
  VC_TRY(const auto document, call.whole_index().documents().read(path, call.progress()));
  const vault::ExtractedText& found = document.extracted;
  Json result{{"format", choice_name(kNoteFormats, args.format)},
              {"path", path.relative()},
              {"hash", found.hash}};
  if (notes::format_of(path.relative()).extraction == notes::Extraction::pdf) {
    const auto pages = static_cast<std::size_t>(std::ranges::count(found.text, '\f'));
    result["pages"] = pages;
    if (args.pdf_page && !args.start_line) {
      VC_TRY(args.start_line, line_of_pdf_page(found.text, *args.pdf_page, pages));
    }
  }
  add_notice(result, found.problem);
  if (found.state == vault::ExtractedText::State::awaits_ocr) {
    add_notice(result, notes::kInstallTesseract);
  } else if (found.text.find_first_not_of(" \n\f") == std::string::npos) {
    add_notice(result, "No text was found in it.");
  }
  if (args.format == NoteFormat::full) {
    const notes::Note no_markdown = notes::Note::scan("");
    add_metadata(result, no_markdown, document.info);
    if (args.include_links) VC_CHECK(add_links(result, call, no_markdown, path.relative()));
  }
  add_content(result, found.text, args);
  return note_reply(std::move(result));
}

Result<Reply> get_note(Call& call, const GetNoteArgs& args) {
  if (args.format == NoteFormat::section && !args.section) {
    return Error(Errc::section_required, "The format \"section\" needs a `section`.",
                 R"(Pass one, such as {"type":"heading","target":"Plan"}.)");
  }
  VC_TRY(const policy::ReadPath path, target_for_forgiving_read(call, args.target));
  const notes::Format& format = notes::format_of(path.relative());
  const bool is_shown = format.is_picture && args.format == NoteFormat::content;
  if (format.extraction != notes::Extraction::none && !is_shown) {
    return in_note(path, document_reply(call, path, args));
  }
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  if (args.format == NoteFormat::content && file.encoding() != notes::TextEncoding::utf8) {
    const std::optional<drawing::ImageInfo> image = drawing::sniff_image(file.bytes());
    if (image && image->type != drawing::ImageType::svg)
      return in_note(path, picture_reply(file, *image));
  }
  Json result{{"format", choice_name(kNoteFormats, args.format)}};
  describe_read_file(result, file);
  VC_CHECK(in_note(path, add_format(result, call, file, args)));
  return note_reply(std::move(result));
}

}  // namespace

Tool get_note_tool() {
  return define_tool<GetNoteArgs>({
      .name = "obsidian_get_note",
      .title = "Read a note",
      .summary =
          "Read a note or PDF, or look at a picture (full: its OCR). Formats: content; full (adds "
          "frontmatter, tags, "
          "stat); document-map (the headings, blocks and keys that a section can name); "
          "section; rendered (as the person sees it: queries as their results, embeds as their "
          "text; never write it back). A long note comes in pages: go on from nextLine. In every "
          "tool, target is "
          "a vault path with extension, a [[Name]], the note active "
          "in Obsidian, or a periodic note (today's unless dated).",
      .params =
          {target_param(&GetNoteArgs::target),
           optional("format", &GetNoteArgs::format, "", kNoteFormats),
           optional("section", &GetNoteArgs::section, "", section_fields()),
           optional("includeLinks", &GetNoteArgs::include_links, "With full: links and backlinks."),
           optional("startLine", &GetNoteArgs::start_line, "").at_least(1),
           optional("startColumn", &GetNoteArgs::start_column, "From nextColumn.").at_least(1),
           optional("page", &GetNoteArgs::pdf_page, "Of a PDF.").at_least(1),
           optional("maxChars", &GetNoteArgs::max_chars, "Whole lines. Default: a page, of 24,000.")
               .at_least(1)},
      .errors = {Errc::note_missing, Errc::ambiguous_path, Errc::section_required,
                 Errc::section_missing, Errc::periodic_not_found, Errc::periodic_disabled,
                 Errc::no_active_file, Errc::not_utf8, Errc::limit_exceeded},
      .read = get_note,
  });
}

}  // namespace vc::tools
