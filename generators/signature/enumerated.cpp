#include "generators/signature/enumerated.h"

#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "generators/signature/grammar/grammar.h"

namespace wrtcheck::generators {
namespace {

using ChoicePath = std::vector<std::uint16_t>;

// Follows a path through the tree of choices, and takes first options from its end on.
class PathChoices final : public Choices {
 public:
  explicit PathChoices(ChoicePath path) : path_(std::move(path)) {}

  std::size_t choose(std::span<const Weight> weights) override {
    if (widths_.size() == path_.size()) path_.push_back(0);
    widths_.push_back(weights.size());
    return path_[widths_.size() - 1];
  }

  [[nodiscard]] const ChoicePath& path() const { return path_; }

  // The start of the path after this one, depth first; empty after the last.
  [[nodiscard]] ChoicePath successor() const {
    ChoicePath next = path_;
    while (!next.empty() && ++next.back() == widths_[next.size() - 1]) next.pop_back();
    return next;
  }

 private:
  ChoicePath path_;
  std::vector<std::size_t> widths_;
};

}  // namespace

Enumeration::Enumeration(Policy policy, std::size_t limit) : policy_(std::move(policy)) {
  ChoicePath start;
  do {
    if (paths_.size() == limit) {
      throw std::length_error("cannot enumerate a policy of more than " + std::to_string(limit) +
                              " cases");
    }
    PathChoices choices(start);
    std::ignore = drawCase(choices, policy_);
    paths_.push_back(choices.path());
    start = choices.successor();
  } while (!start.empty());
}

ast::Case Enumeration::at(std::size_t index) const {
  PathChoices choices(paths_.at(index));
  return drawCase(choices, policy_);
}

}  // namespace wrtcheck::generators
