#include "platform/windows/user.h"

// After windows.h.
#include <fmt/core.h>
#include <sddl.h>

#include <array>
#include <cstddef>
#include <system_error>

#include "platform/process.h"

namespace vc::platform {
namespace {

PSID own_user() {
  struct Answer {
    TOKEN_USER user;
    std::array<std::byte, SECURITY_MAX_SID_SIZE> room;
  };
  static Answer answer{};
  static const PSID user = [] {
    HANDLE opened = nullptr;
    ::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &opened);
    const Handle token = adopt(opened);
    DWORD size = 0;
    if (::GetTokenInformation(raw(token), TokenUser, &answer, sizeof answer, &size) == FALSE) {
      throw std::system_error(static_cast<int>(::GetLastError()), std::system_category(),
                              "GetTokenInformation");
    }
    return answer.user.User.Sid;
  }();
  return user;
}

}  // namespace

const std::string& user_identifier() {
  static const std::string identifier = [] {
    wchar_t* text = nullptr;
    if (::ConvertSidToStringSidW(own_user(), &text) == FALSE) throw std::bad_alloc();
    std::string copy = narrow(text);
    ::LocalFree(text);
    return copy;
  }();
  return identifier;
}

PSECURITY_DESCRIPTOR private_access() {
  static const PSECURITY_DESCRIPTOR access = [] {
    const std::wstring rule =
        widen(fmt::format("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)", user_identifier()));
    PSECURITY_DESCRIPTOR made = nullptr;
    if (::ConvertStringSecurityDescriptorToSecurityDescriptorW(rule.c_str(), SDDL_REVISION_1, &made,
                                                               nullptr) == FALSE) {
      throw std::bad_alloc();
    }
    return made;
  }();
  return access;
}

std::uint32_t owner_of(const Handle& file) {
  alignas(SECURITY_DESCRIPTOR)
      std::array<std::byte, sizeof(SECURITY_DESCRIPTOR) + SECURITY_MAX_SID_SIZE>
          description{};
  DWORD size = 0;
  PSID owner = nullptr;
  BOOL is_default = FALSE;
  if (::GetKernelObjectSecurity(raw(file), OWNER_SECURITY_INFORMATION, description.data(),
                                description.size(), &size) == FALSE) {
    return last_error() == failure::unsupported ? kOwnedByUs : kOwnedByAnother;
  }
  ::GetSecurityDescriptorOwner(description.data(), &owner, &is_default);
  // On FAT everyone owns all, and what we make when elevated belongs to the administrators.
  const bool is_ours = owner == nullptr || ::EqualSid(owner, own_user()) != FALSE ||
                       ::IsWellKnownSid(owner, WinWorldSid) != FALSE ||
                       ::IsWellKnownSid(owner, WinBuiltinAdministratorsSid) != FALSE;
  return is_ours ? kOwnedByUs : kOwnedByAnother;
}

bool belongs_to_us(const FileInfo& file) {
  return file.owner == kOwnedByUs;
}

}  // namespace vc::platform
