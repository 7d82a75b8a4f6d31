#pragma once

#include <memory>

namespace vc::drawing {

template <auto Release>
struct ReleaseWith {
  template <typename T>
  void operator()(T* object) const {
    Release(object);
  }
};

// Owns an object of a C library, as in Owned<cairo_t, cairo_destroy>.
template <typename T, auto Release>
using Owned = std::unique_ptr<T, ReleaseWith<Release>>;

}  // namespace vc::drawing
