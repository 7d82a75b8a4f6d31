#include "src/config/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>

#include <array>
#include <memory>
#include <mutex>

#include "base/limits.h"
#include "platform/streams.h"

namespace vc::config {
namespace {

class StandardErrorSink final : public spdlog::sinks::base_sink<std::mutex> {
 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    platform::offer_to_standard_error({line.data(), line.size()});
  }
  void flush_() override {}
};

std::unique_ptr<spdlog::logger>& the_logger() {
  // Never destroyed, so that a thread may still log while the process exits.
  static auto& logger = *new std::unique_ptr<spdlog::logger>();
  return logger;
}

spdlog::level::level_enum spdlog_level(LogLevel level) {
  constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                  spdlog::level::err, spdlog::level::critical};
  return kLevels.at(static_cast<std::size_t>(level));
}

}  // namespace

Result<void> start_logging(const LogOptions& options) {
  constexpr std::size_t kFileBytes = 5 * limits::kMiB;
  constexpr std::size_t kOlderFiles = 4;
  auto logger =
      std::make_unique<spdlog::logger>("vaultcarver", std::make_shared<StandardErrorSink>());
  if (!options.folder.empty()) {
    try {
      logger->sinks().push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
          options.folder + "/vaultcarver.log", kFileBytes, kOlderFiles));
    } catch (const spdlog::spdlog_ex& failure) {
      return Error(Errc::io_error,
                   fmt::format("The log folder cannot be used: {}.", failure.what()),
                   "Give LOGS_DIR a folder that can be written, or unset it.");
    }
  }
  logger->set_pattern("%Y-%m-%dT%H:%M:%S.%e %l %v");
  logger->set_level(spdlog_level(options.level));
  logger->flush_on(spdlog::level::debug);
  the_logger() = std::move(logger);
  return {};
}

void log_line(LogLevel level, std::string_view message) {
  spdlog::logger* const logger = the_logger().get();
  if (logger == nullptr || !logger->should_log(spdlog_level(level))) return;
  std::string line;
  for (const char c : message) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) {
      line += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      line += c;
    }
  }
  logger->log(spdlog_level(level), spdlog::string_view_t(line));
}

}  // namespace vc::config
