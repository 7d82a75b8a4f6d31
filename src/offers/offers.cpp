#include "src/offers/offers.h"

namespace vc {

mcp::Offer offer_for(Profile profile) {
  return profile == Profile::obsidian || profile == Profile::all ? obsidian_offer() : mcp::Offer{};
}

}  // namespace vc
