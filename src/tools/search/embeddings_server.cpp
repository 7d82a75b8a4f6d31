#include "src/tools/search/embeddings_server.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "src/net/web_client.h"

namespace vc::tools {
namespace {

using notes::Embedding;

constexpr std::chrono::seconds kPatienceWithQuestion{3};
constexpr std::chrono::seconds kPatienceWithPassages{120};
constexpr std::size_t kMostDimensions = 16'384;
constexpr std::size_t kShortestRetriedText = 200;

// People give the host, the API's base, or the whole address.
std::string embeddings_address(std::string url) {
  while (url.ends_with('/')) url.pop_back();
  const std::size_t path = url.find('/', url.find("://") + 3);
  if (path == std::string::npos) return url + "/v1/embeddings";
  return contains(url.substr(path), "/embeddings") ? url : url + "/embeddings";
}

bool is_on_this_machine(std::string_view url) {
  std::string_view host = url.substr(url.find("://") + 3);
  host = host.substr(0, host.find('/'));
  host =
      host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
  return config::is_loopback_host(host);
}

// Empty unless there is one for each text, all of one size.
std::vector<Embedding> vectors_in_reply(std::string_view body, std::size_t texts) {
  const Json reply = parse_json(body).value_or({});
  const Json& data = array_member(reply, "data");
  if (data.size() != texts) return {};
  std::vector<Embedding> vectors(texts);
  for (std::size_t place = 0; place < texts; ++place) {
    const double index = number_member(data[place], "index", static_cast<double>(place));
    if (index < 0 || index >= static_cast<double>(texts)) return {};
    for (const Json& number : array_member(data[place], "embedding")) {
      if (!number.is_number()) return {};
      vectors[static_cast<std::size_t>(index)].push_back(number.get<float>());
    }
  }
  const bool are_sound = std::ranges::all_of(vectors, [&](const Embedding& vector) {
    return !vector.empty() && vector.size() <= kMostDimensions &&
           vector.size() == vectors[0].size();
  });
  return are_sound ? vectors : std::vector<Embedding>();
}

class EmbeddingsServer final : public notes::Embedder {
 public:
  explicit EmbeddingsServer(config::MeaningOptions options)
      : options_(std::move(options)),
        traits_{.identity = "server " + options_.server_model, .is_local = false} {}

  Result<void> find_traits(const Progress& progress) {
    const std::string sample = "A note.";
    VC_TRY(const auto vectors, embed({&sample, 1}, notes::TextRole::passage, progress));
    const Embedding& vector = vectors.front();
    traits_.dimensions = vector.size();
    // llama.cpp answers to any name with the model that it was started with. Unlike the numbers
    // themselves, where the largest and smallest lie is the same from one run to the next.
    const auto [least, most] = std::ranges::minmax_element(vector);
    traits_.identity += fmt::format(" {} {}", least - vector.begin(), most - vector.begin());
    return {};
  }

  const Traits& traits() const override { return traits_; }

  Result<std::vector<Embedding>> embed(std::span<const std::string> texts, notes::TextRole role,
                                       const Progress& progress) const override {
    const net::WebReply reply = net::send_web_request(request_for(texts, role), progress);
    const bool was_answered = reply.failure == net::WebFailure::none;
    // Servers have no common way to say that a text is too long for their model.
    if (was_answered && (reply.status == 400 || reply.status == 413 || reply.status == 500) &&
        (texts.size() > 1 || count_characters(texts[0]) > kShortestRetriedText)) {
      return embed_less(texts, role, progress);
    }
    std::vector<Embedding> vectors = vectors_in_reply(reply.body, texts.size());
    if (!was_answered || reply.status != 200 || vectors.empty()) {
      return failure(net::describe_failure(reply));
    }
    if (traits_.dimensions != 0 && vectors[0].size() != traits_.dimensions) {
      return failure("its vectors have changed in size since this server started");
    }
    return vectors;
  }

 private:
  static Error failure(std::string_view cause) {
    return {Errc::io_error, fmt::format("The embeddings server failed: {}.", cause),
            "Check that it runs, and --embeddings-url, --embeddings-model and --embeddings-key."};
  }

  net::WebRequest request_for(std::span<const std::string> texts, notes::TextRole role) const {
    const Json body{{"model", options_.server_model},
                    {"input", std::vector(texts.begin(), texts.end())}};
    return {.method = net::WebMethod::post,
            .url = embeddings_address(options_.server_url),
            .bearer_token = options_.server_key,
            .timeout =
                role == notes::TextRole::question ? kPatienceWithQuestion : kPatienceWithPassages,
            .allow_proxy = !is_on_this_machine(options_.server_url),
            .json_body = dump_json(body)};
  }

  // One by one, or the first half of the only one.
  Result<std::vector<Embedding>> embed_less(std::span<const std::string> texts,
                                            notes::TextRole role, const Progress& progress) const {
    std::vector<Embedding> vectors;
    for (const std::string& text : texts) {
      const std::string sent(texts.size() > 1 ? text
                                              : first_characters(text, count_characters(text) / 2));
      VC_TRY(auto one, embed({&sent, 1}, role, progress));
      vectors.push_back(std::move(one.front()));
    }
    return vectors;
  }

  config::MeaningOptions options_;
  Traits traits_;
};

}  // namespace

Result<std::shared_ptr<const notes::Embedder>> connect_to_embeddings(
    const config::MeaningOptions& options, const Progress& progress) {
  auto server = std::make_unique<EmbeddingsServer>(options);
  VC_CHECK(server->find_traits(progress));
  return std::shared_ptr<const notes::Embedder>(std::move(server));
}

}  // namespace vc::tools
