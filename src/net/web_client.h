// One HTTP request at a time, on libcurl. The library is loaded on first use, because linking it
// would add several milliseconds to every start.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "base/progress.h"

namespace vc::net {

enum class WebMethod : std::uint8_t { get, head, post };

struct WebRequest {
  WebMethod method = WebMethod::get;
  std::string url;
  std::string bearer_token{};
  std::chrono::milliseconds timeout;
  bool verify_certificate = true;
  std::string
      only_certificate{};    // a PEM file that is trusted in place of all others, for any host
  bool allow_proxy = false;  // the one that the environment names
  std::string json_body{};   // of a POST
  std::vector<std::string> headers{};  // each as "Name: value", with no line break
  // For a file of known size. Redirects are then followed, progress is reported, and the timeout
  // runs only while nothing arrives.
  std::uint64_t download_size = 0;
};

enum class WebFailure : std::uint8_t {
  none,
  no_library,
  not_connected,
  timed_out,
  certificate,
  too_large,
  broken,  // the connection dropped, or what came back was not HTTP
  cancelled,
};

struct WebReply {
  WebFailure failure = WebFailure::none;
  long status = 0;
  std::string content_location{};
  std::string body{};
};

// Sends nothing twice, and only a download follows redirects. Safe to use from any thread.
// Certificates are checked against the system's authorities, or those in the file that
// SSL_CERT_FILE names.
WebReply send_web_request(const WebRequest& request, const Progress& progress);

// What went wrong, as the end of a sentence: "no answer came in time", "it answered 500".
std::string describe_failure(const WebReply& reply);

}  // namespace vc::net
