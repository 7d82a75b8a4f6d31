#include "src/mcp/methods/subscriptions.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <iterator>
#include <utility>

#include "vault/vault.h"

namespace vc::mcp {
namespace {

constexpr std::size_t kMostSubscribedResources = 10'000;
// Clients list everything again after a notification, so a burst of changes makes only one.
constexpr std::chrono::milliseconds kBurstLength{100};

void pause_for_burst(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, kBurstLength, [] { return false; });
}

bool alters_list(const Offer& offer, const vault::FileChange& change) {
  return change.event != vault::FileEvent::modified &&
         std::ranges::any_of(offer.resources, [&](const Resource& resource) {
           return resource.is_template() && resource.covers && resource.covers(change.path);
         });
}

// `changes` is sorted by path.
bool alters_resource(const ResourceAddress& address,
                     const std::vector<vault::FileChange>& changes) {
  if (address.resource->is_template()) {
    return std::ranges::binary_search(changes, address.path, {}, &vault::FileChange::path);
  }
  return std::ranges::any_of(changes, address.resource->covers, &vault::FileChange::path);
}

Json subscription_tag(const Exchange& request) {
  return {{kSubscriptionKey, request.id()}};
}

}  // namespace

void Subscriptions::Subscriber::notify(std::string_view method, Json params) const {
  if (request) {
    params["_meta"] = subscription_tag(*request);
    request->send(notification_text(method, params));
  } else {
    announcements->send(notification_text(method, params));
  }
}

void Subscriptions::greet(Session& session, const Principal& principal) {
  if (!sees_listed_files(principal)) return;
  const std::lock_guard lock(mutex_);
  if (Subscriber* subscriber = legacy_subscriber(session)) subscriber->wants_list_changes = true;
}

RpcResult Subscriptions::subscribe(Exchange& exchange) {
  const std::string_view uri = string_member(exchange.params(), "uri");
  if (uri.empty()) return invalid_params("resources/subscribe needs a `uri`.");
  // What may not be read is accepted like the rest, and never heard of.
  std::optional<ResourceAddress> address = watchable(uri, exchange.principal());
  if (!address) return Json::object();
  feed();  // so that no change after the answer is missed
  const std::lock_guard lock(mutex_);
  if (Subscriber* subscriber = legacy_subscriber(exchange.session())) {
    if (subscriber->resources.size() >= kMostSubscribedResources) {
      return invalid_params("A session may follow 10,000 resources. Unsubscribe from some.");
    }
    subscriber->resources.emplace(uri, *std::move(address));
  }
  return Json::object();
}

RpcResult Subscriptions::unsubscribe(Exchange& exchange) {
  const std::string uri(string_member(exchange.params(), "uri"));
  if (uri.empty()) return invalid_params("resources/unsubscribe needs a `uri`.");
  const std::lock_guard lock(mutex_);
  if (Subscriber* subscriber = legacy_subscriber(exchange.session())) {
    subscriber->resources.erase(uri);
  }
  return Json::object();
}

void Subscriptions::listen(const std::shared_ptr<Exchange>& exchange) {
  const Json& wanted = member(exchange->params(), "notifications");
  if (!wanted.is_object()) {
    return exchange->finish(invalid_params("subscriptions/listen needs `notifications`."));
  }
  Subscriber subscriber{.request = exchange};
  Json honoured = Json::object();
  if (bool_member(wanted, "resourcesListChanged") && sees_listed_files(exchange->principal())) {
    honoured["resourcesListChanged"] = subscriber.wants_list_changes = true;
  }
  for (const Json& uri : array_member(wanted, "resourceSubscriptions")) {
    if (!uri.is_string() || subscriber.resources.size() >= kMostSubscribedResources) continue;
    const auto address = watchable(uri.get<std::string>(), exchange->principal());
    if (address && subscriber.resources.emplace(uri.get<std::string>(), *address).second) {
      honoured["resourceSubscriptions"].push_back(uri);
    }
  }
  if (!honoured.empty()) feed();

  const Key key(&exchange->session(), exchange.get());
  {
    const std::lock_guard lock(mutex_);
    if (!honoured.empty()) start_publishing();
    subscriber.notify("notifications/subscriptions/acknowledged", {{"notifications", honoured}});
    subscribers_.emplace(key, std::move(subscriber));
  }
  exchange->on_cancel([this, key] {
    const std::lock_guard lock(mutex_);
    subscribers_.erase(key);
  });
  if (exchange->session().input_ended()) drop(exchange->session());
}

void Subscriptions::drop(const Session& session) {
  std::vector<std::shared_ptr<Exchange>> requests;
  {
    const std::lock_guard lock(mutex_);
    auto entry = subscribers_.lower_bound({&session, nullptr});
    while (entry != subscribers_.end() && entry->first.first == &session) {
      if (entry->second.request) requests.push_back(entry->second.request);
      entry = subscribers_.erase(entry);
    }
  }
  for (const std::shared_ptr<Exchange>& request : requests) {
    const Json tag = subscription_tag(*request);
    request->finish(Json{{"_meta", tag}});
    // On stdio no stream closes to show that the subscription is over.
    if (const std::shared_ptr<Channel>& channel = session.announcements()) {
      channel->send(notification_text("notifications/cancelled",
                                      {{"requestId", request->id()}, {"_meta", tag}}));
    }
  }
}

std::optional<ResourceAddress> Subscriptions::watchable(std::string_view uri,
                                                        const Principal& principal) const {
  std::optional<ResourceAddress> address = find_resource(*offer_, uri);
  if (!address || !address->resource->covers || !may_read(principal, *address->resource)) return {};
  if (address->resource->is_template()) {
    const Result<policy::ReadPath> path = vault_->gate().for_read(address->path);
    if (!path) return {};
    address->path = path->relative();
  }
  return address;
}

bool Subscriptions::sees_listed_files(const Principal& principal) const {
  return std::ranges::any_of(offer_->resources, [&](const Resource& resource) {
    return resource.is_template() && may_read(principal, resource);
  });
}

Subscriptions::Subscriber* Subscriptions::legacy_subscriber(Session& session) {
  if (!session.announcements() || session.input_ended()) return nullptr;
  start_publishing();
  Subscriber& subscriber = subscribers_[{&session, nullptr}];
  subscriber.announcements = session.announcements();
  return &subscriber;
}

vault::ChangeFeed& Subscriptions::feed() {
  std::call_once(feed_opened_, [this] { feed_ = vault_->watch(); });
  return *feed_;
}

void Subscriptions::start_publishing() {
  if (publisher_.joinable()) return;
  publisher_ = std::jthread([this](const std::stop_token& stop) { publish_until(stop); });
}

void Subscriptions::publish_until(const std::stop_token& stop) {
  while (true) {
    std::vector<vault::FileChange> changes = feed().wait(stop);
    pause_for_burst(stop);
    if (stop.stop_requested()) return;
    std::ranges::move(feed().drain(), std::back_inserter(changes));
    publish(std::move(changes));
  }
}

void Subscriptions::publish(std::vector<vault::FileChange> changes) {
  std::erase_if(changes, [&](const vault::FileChange& change) {
    return !vault_->gate().can_read(change.path);
  });
  std::ranges::sort(changes, {}, &vault::FileChange::path);
  const bool list_changed = std::ranges::any_of(
      changes, [&](const vault::FileChange& change) { return alters_list(*offer_, change); });

  const std::lock_guard lock(mutex_);
  for (const auto& [key, subscriber] : subscribers_) {
    if (list_changed && subscriber.wants_list_changes) {
      subscriber.notify("notifications/resources/list_changed", Json::object());
    }
    for (const auto& [uri, address] : subscriber.resources) {
      if (alters_resource(address, changes)) {
        subscriber.notify("notifications/resources/updated", {{"uri", uri}});
      }
    }
  }
}

}  // namespace vc::mcp
