#pragma once

#include <string_view>

namespace vc::platform {

// A library that is loaded when first needed, because linking it would slow every start. It stays
// loaded: some, like GLib, cannot be set up twice.
class SharedLibrary {
 public:
  // As in ("libwebp", 7): the system knows how such a file is named.
  SharedLibrary(std::string_view name, int version);

  // One that comes with the program, in lib/vaultcarver beside it or one folder up.
  static SharedLibrary shipped(std::string_view name, int version);

  // Null if the library or the function is missing.
  template <typename Signature>
  Signature* function(const char* symbol) const {
    return reinterpret_cast<Signature*>(address_of(symbol));
  }
  // Sets `found`, and tells whether it is there.
  template <typename Signature>
  bool find(const char* symbol, Signature*& found) const {
    found = function<Signature>(symbol);
    return found != nullptr;
  }

 private:
  void* address_of(const char* symbol) const;

  void* library_ = nullptr;
};

}  // namespace vc::platform
