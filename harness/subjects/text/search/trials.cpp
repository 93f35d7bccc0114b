#include "harness/subjects/text/search/trials.h"

#include <future>

#include "oracles/swift/text.h"

namespace wrtcheck::reduction {

std::optional<std::size_t> Trials::firstPassing(const std::vector<std::string>& texts) {
  std::vector<Digest> digests;
  std::map<Digest, std::future<bool>> running;
  for (const std::string& text : texts) {
    const Digest digest =
        digests.emplace_back(std::hash<std::string>{}(text), swift::stableHash(text));
    if (const auto known = answers_.find(digest); known != answers_.end()) {
      if (known->second) break;
    } else if (!running.contains(digest)) {
      running.emplace(digest, std::async(std::launch::async, [&] { return test_(text); }));
    }
  }
  for (auto& [digest, answer] : running) answers_.emplace(digest, answer.get());
  for (std::size_t i = 0; i < digests.size(); ++i) {
    if (answers_.at(digests[i])) return i;
  }
  return std::nullopt;
}

}  // namespace wrtcheck::reduction
