#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "generators/program/edits/changes.h"
#include "generators/program/edits/shrink.h"

namespace wrtcheck::generators::edits {

// Tells a part of a program from its other parts, and does not depend on where it stands.
class Key {
 public:
  Key() = default;
  template <class... Parts>
  explicit Key(const Parts&... parts) {
    (add(parts), ...);
  }
  [[nodiscard]] EditKey value() const { return value_; }

 private:
  void add(std::uint64_t number);
  void add(const Key& other) { add(other.value_); }
  void add(std::string_view name);
  void add(const Type& type);
  void add(const Expression& expression);
  void add(const Statement& statement);
  template <class Enum>
  requires std::is_enum_v<Enum>
  void add(Enum id) { add(static_cast<std::uint64_t>(id)); }

  EditKey value_ = 0;
};

// Collects the results of shrinks. A shrink may be careless: what is left unused is removed after
// it, and what is not valid or not simpler is dropped.
class Shrinker {
 public:
  Shrinker(const Program& original, const std::set<EditKey>& leftOut);

  const Program& original;

  // `change` gets a copy, and may throw Invalid. `subject` tells it from the others of that `name`.
  void offer(std::string_view name, Key subject, const std::function<void(Program&)>& change);
  [[nodiscard]] std::vector<Shrink<Program>> results() &&;

 private:
  const std::set<EditKey>& leftOut_;
  std::size_t size_;
  // By size, text and settings, so that each program is there once.
  std::map<std::tuple<std::size_t, std::string, Settings>, Shrink<Program>> found_;
};

void shrinkExpressions(Shrinker& shrinker);
void shrinkStatements(Shrinker& shrinker);
void shrinkFunctions(Shrinker& shrinker);
void shrinkTypes(Shrinker& shrinker);
void shrinkProbe(Shrinker& shrinker);

}  // namespace wrtcheck::generators::edits
