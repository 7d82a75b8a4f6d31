#include "notes/index/store/dictionary.h"

#include <doctest/doctest.h>

#include "tests/support/random.h"

namespace vc::notes {
namespace {

std::vector<TermId> terms_holding_by_hand(const Dictionary& terms, std::string_view part,
                                          Anchors anchors) {
  std::vector<TermId> ids;
  for (TermId id = 0; id < terms.size(); ++id) {
    const std::string_view term = terms.term(id);
    if (anchors.at_start || anchors.at_end) {
      if (anchors.at_start ? term.starts_with(part) : term.ends_with(part)) ids.push_back(id);
      continue;
    }
    for (std::size_t at = 0; (at = term.find(part, at)) != std::string::npos; at += part.size()) {
      ids.push_back(id);
    }
  }
  return ids;
}

TEST_CASE("a large dictionary finds every substring, also when read from its image") {
  testing::Random random(3);
  Dictionary built;
  while (built.size() < 6000) {
    std::string term(1 + random.below(random.one_in(100) ? 900 : 24), 'a');
    const std::size_t letters = random.one_in(20) ? 2 : 26;
    for (char& letter : term) letter = static_cast<char>('a' + random.below(letters));
    built.intern(TermKey(term));
  }
  built.seal();
  ImageWriter writer;
  built.write_to(writer);
  std::string image;
  for (const std::string_view piece : writer.pieces()) image += piece;
  ImageReader reader(image);
  const Dictionary loaded(reader);

  for (int turn = 0; turn < 400; ++turn) {
    const std::string_view term = built.term(random.below(built.size()));
    const Anchors anchors{.at_start = turn % 3 == 1, .at_end = turn % 3 == 2};
    const std::size_t size = 1 + random.below(term.size());
    const std::size_t spare = term.size() - size;
    const std::size_t inside = anchors.at_end ? spare : random.below(spare + 1);
    const std::string_view part = term.substr(anchors.at_start ? 0 : inside, size);
    CAPTURE(part);
    REQUIRE(loaded.holding(part, anchors) == terms_holding_by_hand(built, part, anchors));
  }
}

}  // namespace
}  // namespace vc::notes
