#include "harness/campaign/case_source.h"

#include <future>
#include <numeric>
#include <utility>

#include "generators/signature/bytes.h"
#include "generators/signature/enumerated.h"
#include "generators/signature/seeded.h"
#include "model/spec/boundary.h"

namespace wrtcheck::harness {
namespace {

// Of each so many cases, the last is a boundary case and the one before it is enumerated. A prime,
// so that shards get their share of both.
constexpr std::uint64_t roundLength = 13;
constexpr unsigned boundariesPerRule = 2;

// Visits each of `size` positions once, so that even a short run samples all parts of the list.
std::uint64_t scattered(std::uint64_t position, std::uint64_t size, std::uint64_t seed) {
  std::uint64_t stride = size * 5 / 8 + 1;
  while (std::gcd(stride, size) != 1) ++stride;
  return (seed % size + position * stride) % size;
}

}  // namespace

// Each list is made when it is first needed.
struct CaseSource::Lists {
  generators::Policy policy;
  std::shared_future<std::vector<spec::Boundary>> boundaries;
  std::shared_future<generators::Enumeration> enumeration;
};

CaseSource::CaseSource(std::uint64_t seed, Corpus corpus)
    : seed_(seed), corpus_(std::move(corpus)), lists_(std::make_unique<Lists>()) {
  lists_->boundaries =
      std::async(std::launch::deferred, spec::findBoundaries, seed, boundariesPerRule);
  lists_->enumeration = std::async(std::launch::deferred, [] { return generators::Enumeration(); });
}

CaseSource::~CaseSource() = default;

ast::Case CaseSource::at(std::uint64_t number) const {
  if (!corpus_.empty()) {
    const std::string& input = corpus_.at(number);
    return generators::fromBytes(std::vector<std::uint8_t>(input.begin(), input.end()),
                                 lists_->policy);
  }
  const std::uint64_t round = number / roundLength;
  if (number % roundLength == roundLength - 1) {
    const auto future = lists_->boundaries;  // Threads must not share one object.
    if (const auto& boundaries = future.get(); round / 2 < boundaries.size()) {
      const spec::Boundary& boundary = boundaries[scattered(round / 2, boundaries.size(), seed_)];
      return round % 2 == 0 ? boundary.breaking : boundary.neighbour;
    }
  } else if (number % roundLength == roundLength - 2) {
    const auto future = lists_->enumeration;
    if (const auto& enumeration = future.get(); round < enumeration.size()) {
      return enumeration.at(scattered(round, enumeration.size(), seed_));
    }
  }
  return generators::generate(seed_, number, lists_->policy);
}

}  // namespace wrtcheck::harness
