#include "src/net/web_client.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>

#include "base/limits.h"
#include "base/text/strings.h"
#include "platform/shared_library.h"

namespace vc::net {
namespace {

constexpr std::size_t kMostReplyBytes = 16 * limits::kMiB;

struct CurlLibrary {
  decltype(&curl_global_init) global_init;
  decltype(&curl_easy_init) create;
  decltype(&curl_easy_cleanup) destroy;
  decltype(&curl_easy_setopt) set;
  decltype(&curl_easy_perform) perform;
  decltype(&curl_easy_getinfo) get;
  decltype(&curl_slist_append) append;
  decltype(&curl_slist_free_all) free_list;
};

std::optional<CurlLibrary> load_curl() {
  for (const char* name : {"libcurl", "libcurl-gnutls"}) {
    const platform::SharedLibrary library(name, 4);
    CurlLibrary curl{};
    if (library.find("curl_global_init", curl.global_init) &&
        library.find("curl_easy_init", curl.create) &&
        library.find("curl_easy_cleanup", curl.destroy) &&
        library.find("curl_easy_setopt", curl.set) &&
        library.find("curl_easy_perform", curl.perform) &&
        library.find("curl_easy_getinfo", curl.get) &&
        library.find("curl_slist_append", curl.append) &&
        library.find("curl_slist_free_all", curl.free_list) &&
        curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) {
      return curl;
    }
  }
  return std::nullopt;
}

struct Arrival {
  std::string& body;
  std::uint64_t download_size;
  const Progress& progress;
};

std::size_t take_reply_body(char* bytes, std::size_t /*one*/, std::size_t size, void* arrival) {
  const auto& [body, download_size, progress] = *static_cast<Arrival*>(arrival);
  if (body.size() + size > kMostReplyBytes + download_size) return 0;
  body.append(bytes, size);
  if (download_size > 0) progress.report("Downloading", body.size(), download_size);
  return size;
}

std::size_t take_reply_header(char* bytes, std::size_t /*one*/, std::size_t size, void* reply) {
  constexpr std::string_view kName = "content-location:";
  const std::string_view line(bytes, size);
  if (equals_ignoring_ascii_case(line.substr(0, kName.size()), kName)) {
    static_cast<WebReply*>(reply)->content_location = trim(line.substr(kName.size()));
  }
  return size;
}

int abort_if_cancelled(void* progress, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const Progress*>(progress)->cancelled() ? 1 : 0;
}

WebFailure to_web_failure(CURLcode code) {
  switch (code) {
    case CURLE_OK:
      return WebFailure::none;
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
      return WebFailure::not_connected;
    case CURLE_OPERATION_TIMEDOUT:
      return WebFailure::timed_out;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
      return WebFailure::certificate;
    case CURLE_WRITE_ERROR:
      return WebFailure::too_large;
    case CURLE_ABORTED_BY_CALLBACK:
      return WebFailure::cancelled;
    default:
      return WebFailure::broken;
  }
}

void set_curl_request(const CurlLibrary& curl, CURL* handle, const WebRequest& request) {
  curl.set(handle, CURLOPT_URL, request.url.c_str());
  curl.set(handle, CURLOPT_PATH_AS_IS, 1L);
  curl.set(handle, CURLOPT_NOSIGNAL, 1L);
  const long timeout = std::max(1L, static_cast<long>(request.timeout.count()));
  if (request.download_size == 0) {
    curl.set(handle, CURLOPT_TIMEOUT_MS, timeout);
  } else {
    curl.set(handle, CURLOPT_FOLLOWLOCATION, 1L);
    curl.set(handle, CURLOPT_MAXREDIRS, 10L);
    curl.set(handle, CURLOPT_CONNECTTIMEOUT_MS, timeout);
    curl.set(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl.set(handle, CURLOPT_LOW_SPEED_TIME, timeout / 1'000);
  }
  if (!request.allow_proxy) curl.set(handle, CURLOPT_PROXY, "");
  if (request.method == WebMethod::head) curl.set(handle, CURLOPT_NOBODY, 1L);
  if (request.method == WebMethod::post)
    curl.set(handle, CURLOPT_POSTFIELDS, request.json_body.c_str());
  if (!request.bearer_token.empty()) {
    curl.set(handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl.set(handle, CURLOPT_XOAUTH2_BEARER, request.bearer_token.c_str());
  }
  if (!request.only_certificate.empty()) {
    curl.set(handle, CURLOPT_CAINFO, request.only_certificate.c_str());
    curl.set(handle, CURLOPT_CAPATH, nullptr);
    curl.set(handle, CURLOPT_SSL_VERIFYHOST, 0L);
  } else if (!request.verify_certificate) {
    curl.set(handle, CURLOPT_SSL_VERIFYPEER, 0L);
    curl.set(handle, CURLOPT_SSL_VERIFYHOST, 0L);
  } else if (const char* file = std::getenv("SSL_CERT_FILE"); file != nullptr && *file != '\0') {
    curl.set(handle, CURLOPT_CAINFO, file);
  }
}

}  // namespace

WebReply send_web_request(const WebRequest& request, const Progress& progress) {
  static const std::optional<CurlLibrary> curl = load_curl();
  if (!curl) return {WebFailure::no_library};
  // A fresh handle has no old connection, on whose failure libcurl would repeat a POST.
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl->create(), curl->destroy);
  const std::string url = ascii_lower(request.url);
  if (!handle || !(url.starts_with("http://") || url.starts_with("https://"))) {
    return {WebFailure::not_connected};
  }

  WebReply reply;
  reply.body.reserve(request.download_size);
  Arrival arrival{reply.body, request.download_size, progress};
  set_curl_request(*curl, handle.get(), request);
  curl_slist* lines = nullptr;
  if (!request.json_body.empty()) lines = curl->append(lines, "Content-Type: application/json");
  for (const std::string& line : request.headers) lines = curl->append(lines, line.c_str());
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(lines, curl->free_list);
  curl->set(handle.get(), CURLOPT_HTTPHEADER, headers.get());
  curl->set(handle.get(), CURLOPT_WRITEFUNCTION, take_reply_body);
  curl->set(handle.get(), CURLOPT_WRITEDATA, &arrival);
  curl->set(handle.get(), CURLOPT_HEADERFUNCTION, take_reply_header);
  curl->set(handle.get(), CURLOPT_HEADERDATA, &reply);
  curl->set(handle.get(), CURLOPT_NOPROGRESS, 0L);
  curl->set(handle.get(), CURLOPT_XFERINFOFUNCTION, abort_if_cancelled);
  curl->set(handle.get(), CURLOPT_XFERINFODATA, &progress);
  reply.failure = to_web_failure(curl->perform(handle.get()));
  curl->get(handle.get(), CURLINFO_RESPONSE_CODE, &reply.status);
  return reply;
}

std::string describe_failure(const WebReply& reply) {
  switch (reply.failure) {
    case WebFailure::no_library:
      return "libcurl is not installed";
    case WebFailure::not_connected:
      return "no connection could be made";
    case WebFailure::timed_out:
      return "no answer came in time";
    case WebFailure::certificate:
      return "its certificate is not trusted";
    case WebFailure::too_large:
      return "its answer was larger than 16 MiB";
    case WebFailure::broken:
      return "the connection broke";
    case WebFailure::cancelled:
      return "the call was cancelled";
    case WebFailure::none:
      break;
  }
  if (reply.status / 100 == 2) return "its answer could not be read";
  return fmt::format("it answered with status {}", reply.status);
}

}  // namespace vc::net
