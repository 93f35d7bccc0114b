#pragma once

#include <deque>
#include <map>

#include "generators/program/rewrites/cursor.h"

namespace wrtcheck::generators::rewrites {

// A copy of a valid program, with a cursor for each place. A rewrite changes nodes through the
// cursors. What is inserted, removed or added here waits for finish(), so that a cursor stays good
// unless its node is a part of one that has been assigned to.
class Editor {
 public:
  explicit Editor(Program original);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  Program program;

  [[nodiscard]] const std::deque<Cursor>& places() const { return places_; }
  [[nodiscard]] const Cursor& placeOf(FunctionId function) const;

  template <class Id>
  [[nodiscard]] Id fresh() {
    return ids_.next<Id>();
  }
  [[nodiscard]] Variable freshVariable(Type type) { return {fresh<VariableId>(), std::move(type)}; }

  // These three are about the statement that `at` is or is in, and throw Invalid if there is none.
  // They do not ask whether the meaning is kept: bindBefore() does.
  void insertBefore(const Cursor& at, Statement statement);
  void insertAfter(const Cursor& at, Statement statement);
  void replaceStatement(const Cursor& at, Block statements);
  void add(Function function);
  // One that has been added, to change it further.
  [[nodiscard]] Function& added(FunctionId function);

  [[nodiscard]] Program finish() &&;

 private:
  struct Splice {
    Block before{};
    std::optional<Block> instead{};
    Block after{};
  };

  Splice& spliceAt(const Cursor& at);

  FreshIds ids_;
  std::deque<Cursor> places_;
  std::deque<Declared> variables_;
  std::deque<std::vector<Generic>> generics_;  // Those of each declaration that is no function.
  std::map<std::size_t, Splice, std::greater<>> splices_;  // By place, the last first.
  std::vector<Function> added_;
};

}  // namespace wrtcheck::generators::rewrites
