#pragma once

#include <cstddef>
#include <stdexcept>

namespace wrtcheck::reference {

// Thrown where an answer depends on something that cannot be known. Its message is the reason.
class Undecidable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Bounds the work on one question, since conformances and same-type requirements can be circular
// or grow without end.
class Budget {
 public:
  // One level of recursion, for as long as it lives.
  class Step {
   public:
    explicit Step(Budget& budget) : budget_(budget) {
      if (budget.depth_ == maxDepth || ++budget.steps_ > maxSteps) {
        throw Undecidable("its types or requirements are circular or too large");
      }
      ++budget.depth_;
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --budget_.depth_; }

   private:
    Budget& budget_;
  };

 private:
  static constexpr std::size_t maxDepth = 600;
  static constexpr std::size_t maxSteps = 200'000;

  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace wrtcheck::reference
