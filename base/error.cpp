#include "base/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace vc {
namespace {

struct ReasonRow {
  std::string_view name;
  int rpc_code;
};

constexpr std::array kReasonRows = {
#define VC_REASON_ROW(name, code) ReasonRow{#name, code},
    VC_ERROR_REASONS(VC_REASON_ROW)
#undef VC_REASON_ROW
};

}  // namespace

std::string_view reason_name(Errc code) {
  return kReasonRows.at(static_cast<std::size_t>(code)).name;
}

int rpc_code(Errc code) {
  return kReasonRows.at(static_cast<std::size_t>(code)).rpc_code;
}

Error::Error(Errc reason, std::string cause, std::string advice)
    : code(reason), message(std::move(cause)), hint(std::move(advice)) {}

Error::Error(Errc reason, std::string cause, Remedy next_step, std::string advice)
    : code(reason), message(std::move(cause)), hint(std::move(advice)), remedy(next_step) {}

Error::Error(const Error&) = default;
Error::Error(Error&&) noexcept = default;
Error& Error::operator=(const Error&) = default;
Error& Error::operator=(Error&&) noexcept = default;
Error::~Error() = default;

Error&& Error::with(std::string_view key, ErrorDetail value) && {
  std::erase_if(data, [&](const auto& field) { return field.first == key; });
  data.emplace_back(key, std::move(value));
  return std::move(*this);
}

Error&& Error::with_default(std::string_view key, ErrorDetail value) && {
  if (detail(key) == nullptr) data.emplace_back(key, std::move(value));
  return std::move(*this);
}

const ErrorDetail* Error::detail(std::string_view key) const {
  const auto found = std::ranges::find(
      data, key, [](const auto& field) -> std::string_view { return field.first; });
  return found == data.end() ? nullptr : &found->second;
}

Error limit_error(std::string_view what, std::string_view limit, std::string remedy) {
  return Error(Errc::limit_exceeded, fmt::format("{} is past the limit of {}.", what, limit),
               std::move(remedy))
      .with("limit", std::string(limit));
}

}  // namespace vc
