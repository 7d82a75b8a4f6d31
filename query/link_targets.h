// Where links lead, remembered for the length of one query. Keeps to the read scope.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "notes/index/view.h"
#include "query/value.h"

namespace vc::query {

class LinkTargets {
 public:
  explicit LinkTargets(const notes::IndexView& index) : index_(index) {}

  // As IndexView::resolve.
  const notes::IndexedFile* resolve(std::string_view from, std::string_view path);
  const notes::IndexedFile* resolve(const Link& link) { return resolve(link.from, link.path); }

  // As IndexView::backlinks. Asked of many files, it follows each link of the vault once instead.
  const notes::IndexedFiles& backlinks(const notes::IndexedFile& file);

 private:
  struct Target {
    const notes::IndexedFile* file = nullptr;
    bool depends_on_folder = false;
  };

  Target look_up(std::string_view from, std::string_view path, std::string_view key);
  void follow_all_links();

  const notes::IndexView& index_;
  std::deque<std::string> keys_;
  std::unordered_map<std::string_view, Target> targets_;
  std::unordered_map<const notes::IndexedFile*, notes::IndexedFiles> backlinks_;
  bool has_all_backlinks_ = false;
};

}  // namespace vc::query
