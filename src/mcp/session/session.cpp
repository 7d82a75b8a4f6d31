#include "src/mcp/session/session.h"

#include <utility>
#include <vector>

#include "src/mcp/session/exchange.h"

namespace vc::mcp {

ClientTraits Session::client() const {
  const std::lock_guard lock(mutex_);
  return client_;
}

void Session::set_client(ClientTraits client) {
  const std::lock_guard lock(mutex_);
  client_ = std::move(client);
}

void Session::track(const std::shared_ptr<Exchange>& exchange) {
  const std::lock_guard lock(mutex_);
  running_.emplace(dump_json(exchange->id()), exchange);
}

void Session::forget(const Exchange& exchange) {
  const std::lock_guard lock(mutex_);
  for (auto [entry, end] = running_.equal_range(dump_json(exchange.id())); entry != end; ++entry) {
    if (entry->second.get() != &exchange) continue;
    running_.erase(entry);
    return;
  }
}

void Session::cancel(const Json& request_id) {
  std::unique_lock lock(mutex_);
  const auto found = running_.find(dump_json(request_id));
  if (found == running_.end()) return;
  const std::shared_ptr<Exchange> exchange = found->second;
  lock.unlock();
  exchange->cancel();
}

void Session::cancel_all() {
  std::unique_lock lock(mutex_);
  const auto running = std::exchange(running_, {});
  lock.unlock();
  for (const auto& [id, exchange] : running) exchange->cancel();
}

std::int64_t Session::expect_answer(OnAnswer on_answer) {
  std::unique_lock lock(mutex_);
  const std::int64_t question_id = next_question_++;
  questions_.emplace(question_id, std::move(on_answer));
  const bool hopeless = input_ended_;
  lock.unlock();
  if (hopeless) settle(question_id, {});
  return question_id;
}

bool Session::settle(std::int64_t question_id, const Json& result) {
  std::unique_lock lock(mutex_);
  const auto question = questions_.extract(question_id);
  lock.unlock();
  if (question) question.mapped()(result);
  return !question.empty();
}

void Session::end_input() {
  std::unique_lock lock(mutex_);
  input_ended_ = true;
  const auto questions = std::exchange(questions_, {});
  lock.unlock();
  for (const auto& [id, on_answer] : questions) on_answer({});
}

bool Session::input_ended() const {
  const std::lock_guard lock(mutex_);
  return input_ended_;
}

}  // namespace vc::mcp
