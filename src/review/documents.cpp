#include "src/review/documents.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "base/text/codec.h"
#include "src/review/page_sources.h"

namespace vc::review {
namespace {

std::string document_of(std::string_view style, std::string_view script) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>vaultcarver</title>
<link rel="icon" href="data:image/svg+xml,{}">
<style>{}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="module">{}</script>
</body>
</html>
)",
                     percent_encode("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>"
                                    "<path fill='#6d4fd6' d='M7 3h10l5 7-10 12L2 10z'/></svg>"),
                     style, script);
}

}  // namespace

std::string page_document() {
  return document_of(kPageStyle, kPageScript);
}

std::string page_content_policy() {
  return fmt::format(
      "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; img-src data:; "
      "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
      "require-trusted-types-for 'script'; trusted-types 'none'",
      base64_encode(sha256(kPageScript)), base64_encode(sha256(kPageStyle)));
}

mcp::Viewer viewer_for(std::span<const tools::Tool> listed) {
  mcp::Viewer viewer{.html = document_of(kViewerStyle, kViewerScript)};
  for (const tools::Tool& tool : listed) {
    if (tool.has_view) viewer.tools.push_back(tool.name);
  }
  return viewer;
}

}  // namespace vc::review
