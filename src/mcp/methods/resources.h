// Listing, reading and completing what an Offer declares.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "src/mcp/offer.h"
#include "src/mcp/session/exchange.h"
#include "src/mcp/tool_host.h"

namespace vc::mcp {

struct ResourceAddress {
  const Resource* resource;
  std::string path;  // decoded; empty unless the resource is a template
};

std::optional<ResourceAddress> find_resource(const Offer& offer, std::string_view uri);
bool may_read(const Principal& principal, const Resource& resource);

Json list_resource_templates(const Offer& offer, const Exchange& exchange);

// These may wait for the index.
RpcResult list_resources(const ToolHost& host, const Offer& offer, Exchange& exchange);
RpcResult read_resource(const ToolHost& host, const Offer& offer, Exchange& exchange);
RpcResult complete_argument(const ToolHost& host, const Offer& offer, Exchange& exchange);

}  // namespace vc::mcp
