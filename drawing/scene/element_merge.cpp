#include "drawing/scene/element_merge.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/json.h"

namespace vc::drawing {
namespace {

using KeyList = std::span<const std::string_view>;

// Half of one edit's geometry with half of another's would be nonsense, so these change as one.
constexpr std::string_view kGeometryKeys[] = {"x",
                                              "y",
                                              "width",
                                              "height",
                                              "angle",
                                              "points",
                                              "elbowed",
                                              "startBinding",
                                              "endBinding",
                                              "fixedSegments",
                                              "startIsSpecial",
                                              "endIsSpecial"};
// These follow from the other values, or from other elements.
constexpr std::string_view kDerivedKeys[] = {"version", "versionNonce",      "updated",
                                             "index",   "boundElements",     "boundElementIds",
                                             "text",    "lastCommittedPoint"};

bool is_among(KeyList keys, std::string_view key) {
  return std::ranges::find(keys, key) != keys.end();
}

bool is_near(Point one, Point other) {
  return distance(one, other) <= 1;
}

// An object may have gained members.
bool keeps_value(const Json& then, const Json& now) {
  if (!then.is_object()) return then == now || (then.empty() && now.empty());
  return std::ranges::all_of(then.get_ref<const Json::object_t&>(), [&](const auto& field) {
    return keeps_value(field.second, member(now, field.first));
  });
}

void copy_member(const Json& from, Json& to, const std::string& key) {
  if (from.contains(key)) {
    to[key] = from[key];
  } else {
    to.erase(key);
  }
}

// For the members that are not in `skipped`, nested ones one by one.
bool revert_members(const Json& before, const Json& after, Json& current,
                    std::initializer_list<KeyList> skipped = {}) {
  Json changed = before;
  changed.update(after);
  for (const auto& field : changed.get_ref<const Json::object_t&>()) {
    const std::string& key = field.first;
    const Json& was = member(before, key);
    const Json& became = member(after, key);
    const Json& is = member(current, key);
    if (std::ranges::any_of(skipped, [&](KeyList keys) { return is_among(keys, key); })) continue;
    if (was == became && before.contains(key) == after.contains(key)) continue;
    if (is != became && is.is_object() && became.is_object()) {
      if (!revert_members(was.is_object() ? was : Json::object(), became, current[key])) {
        return false;
      }
    } else if (is == was || keeps_value(became, is)) {
      copy_member(before, current, key);
    } else {
      return false;
    }
  }
  return true;
}

void revert_bound_elements(const Element& before, const Element& after, Element& current) {
  for (const BoundElement& bound : after.bound_elements()) {
    if (!before.lists(bound.id)) current.unlist(bound.id);
  }
  for (const BoundElement& bound : before.bound_elements()) {
    if (!after.lists(bound.id)) current.list(bound.id, bound.type);
  }
}

}  // namespace

bool keeps_geometry(const Element& then, const Element& now) {
  // A label is where its container puts it, and any text as large as the reader's fonts make it.
  if (then.has(field::kContainerId) && now.has(field::kContainerId)) return true;
  const Box was = then.box();
  const Box is = now.box();
  const bool keeps_place = is_near(was.corner(), is.corner());
  const bool keeps_box = then.is_text() ? keeps_place || is_near(was.centre(), is.centre())
                                        : keeps_place && is_near(was.centre(), is.centre());
  return keeps_box && std::abs(then.get(field::kAngle) - now.get(field::kAngle)) < 1e-3 &&
         std::ranges::equal(then.path().points, now.path().points, is_near) &&
         then.bound_to(ArrowEnd::start) == now.bound_to(ArrowEnd::start) &&
         then.bound_to(ArrowEnd::end) == now.bound_to(ArrowEnd::end);
}

bool keeps_values(const Element& then, const Element& now) {
  const auto is_kept = [&](const auto& field) {
    return is_among(kGeometryKeys, field.first) || is_among(kDerivedKeys, field.first) ||
           keeps_value(field.second, member(now.json(), field.first));
  };
  return keeps_geometry(then, now) &&
         std::ranges::all_of(then.json().get_ref<const Json::object_t&>(), is_kept);
}

bool revert_values(const Element& before, const Element& after, Element& current) {
  Json fields = current.json();
  const auto was_changed = [&](std::string_view key) {
    return member(before.json(), key) != member(after.json(), key);
  };
  if (std::ranges::any_of(kGeometryKeys, was_changed)) {
    if (keeps_geometry(after, current)) {
      for (const std::string_view key : kGeometryKeys) {
        copy_member(before.json(), fields, std::string(key));
      }
    } else if (!keeps_geometry(before, current) && !keeps_geometry(before, after)) {
      return false;
    }
  }
  if (!revert_members(before.json(), after.json(), fields, {kGeometryKeys, kDerivedKeys})) {
    return false;
  }
  const bool keeps_bound = after.bound_elements() == current.bound_elements();
  for (const std::string key : {"index", "text", "boundElements", "boundElementIds"}) {
    if (was_changed(key) && (keeps_bound || !key.starts_with("bound"))) {
      copy_member(before.json(), fields, key);
    }
  }
  current.restore(std::move(fields));
  if (!keeps_bound) revert_bound_elements(before, after, current);
  return true;
}

}  // namespace vc::drawing
