#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "src/mcp/methods/resources.h"
#include "vault/watcher.h"

namespace vc::vault {
class Vault;
}  // namespace vc::vault

namespace vc::mcp {

// Tells clients of changes in the vault, whoever made them, within the read scope. It watches
// nothing until the first client cares. Any thread may use it.
class Subscriptions {
 public:
  Subscriptions(const vault::Vault& vault, const Offer& offer) : vault_(&vault), offer_(&offer) {}

  // Legacy: a session hears of list changes unasked, and of the resources that it names.
  void greet(Session& session, const Principal& principal);
  RpcResult subscribe(Exchange& exchange);
  RpcResult unsubscribe(Exchange& exchange);

  // Modern: the request stays open, and all is said within it.
  void listen(const std::shared_ptr<Exchange>& exchange);

  // Forgets the session, and completes the requests in which it listens. Its input has ended.
  void drop(const Session& session);

 private:
  struct Subscriber {
    std::shared_ptr<Channel> announcements;  // legacy
    std::shared_ptr<Exchange> request;       // modern
    bool wants_list_changes = false;
    std::map<std::string, ResourceAddress, std::less<>> resources;  // by URI as the client wrote it

    void notify(std::string_view method, Json params) const;
  };
  // The request is null for a legacy session.
  using Key = std::pair<const Session*, const Exchange*>;

  std::optional<ResourceAddress> watchable(std::string_view uri, const Principal& principal) const;
  bool sees_listed_files(const Principal& principal) const;
  Subscriber* legacy_subscriber(Session& session);
  vault::ChangeFeed& feed();
  void start_publishing();
  void publish_until(const std::stop_token& stop);
  void publish(std::vector<vault::FileChange> changes);

  const vault::Vault* vault_;
  const Offer* offer_;
  std::once_flag feed_opened_;
  std::unique_ptr<vault::ChangeFeed> feed_;
  std::mutex mutex_;
  std::map<Key, Subscriber> subscribers_;
  std::jthread publisher_;  // last, so that it stops first
};

}  // namespace vc::mcp
