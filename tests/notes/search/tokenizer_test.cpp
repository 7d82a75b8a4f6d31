#include "notes/search/model/tokenizer.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <numeric>

#include "base/json.h"
#include "notes/search/model/local_model.h"
#include "notes/search/model/model_folder.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace vc::notes {
namespace {

std::optional<std::string> real_model_folder(std::string_view name) {
  const char* const models = std::getenv("VAULTCARVER_TEST_MODELS");
  std::string folder = fmt::format("{}/{}/model", models == nullptr ? "" : models, name);
  if (models != nullptr && ModelFile::open(folder, "tokenizer.json")) return folder;
  MESSAGE("SKIPPED without the model ", std::string(name));
  return std::nullopt;
}

// The ids were recorded from Hugging Face's `tokenizers` library.
TEST_CASE("tokenizers agree with the real ones") {
  const Json recorded = testing::must(parse_json(testing::read_file("fixtures/tokens.json")));
  for (const Json& each : recorded["tokenizers"]) {
    std::string source = dump_json(member(each, "tokenizer"));
    if (each.contains("model")) {
      const auto folder = real_model_folder(string_member(each, "model"));
      if (!folder) continue;
      source = testing::read_file(*folder + "/tokenizer.json");
    }
    const Tokenizer tokenizer = testing::must(Tokenizer::parse(source));
    for (std::size_t index = 0; index < recorded["texts"].size(); ++index) {
      const auto text = recorded["texts"][index].get<std::string>();
      CAPTURE(text);
      CHECK(dump_json(tokenizer.encode(text, 512)) == dump_json(each["ids"][index]));
    }
    const Tokens whole = tokenizer.encode("one two three four", 512);
    CHECK(tokenizer.encode("one two three four", 3) == Tokens{whole[0], whole[1], whole.back()});
  }
}

TEST_CASE("what is no tokenizer is refused") {
  for (const char* source : {"", "7", "[[", "{}", R"({"model": {"vocab": [["a", -1]]}})"}) {
    CAPTURE(source);
    CHECK(!Tokenizer::parse(source));
  }
}

// The cosines were recorded from each model's reference implementation, in full precision.
TEST_CASE("models give the likenesses of their makers' code") {
  const Json recorded = testing::must(parse_json(testing::read_file("fixtures/tokens.json")));
  for (const Json& each : recorded["likenesses"]) {
    const auto folder = real_model_folder(string_member(each, "model"));
    if (!folder) continue;
    const Progress progress;
    const auto model = testing::must(load_local_model(*folder, progress));
    for (const Json& pair : each["pairs"]) {
      const std::vector<std::string> texts{pair[0], pair[1]};
      const auto vectors = testing::must(model->embed(texts, TextRole::passage, progress));
      const auto dot = [&](std::size_t a, std::size_t b) {
        return std::inner_product(vectors[a].begin(), vectors[a].end(), vectors[b].begin(), 0.0);
      };
      CAPTURE(texts[0]);
      CHECK(std::abs(dot(0, 1) / std::sqrt(dot(0, 0) * dot(1, 1)) - pair[2].get<double>()) < 0.01);
    }
  }
}

}  // namespace
}  // namespace vc::notes
