#pragma once

#include <map>

#include "generators/edit.h"
#include "generators/program/rewrites/editor.h"
#include "generators/program/rewrites/words.h"

namespace wrtcheck::generators::rewrites {

// Works out the facts of places, and remembers what several have in common.
class FactFinder {
 public:
  explicit FactFinder(const Editor& editor);

  [[nodiscard]] Place placeAt(const Cursor& at);

 private:
  void add(std::string_view prefix, std::string_view word);
  void add(std::string_view prefix, const Words& words);
  void addIf(bool holds, std::string_view word);

  [[nodiscard]] const Words& kindOf(const Cursor& at) const { return kinds_[at.index]; }
  [[nodiscard]] const Words& contentsOf(const Cursor& at);
  [[nodiscard]] const Facts& surroundingsOf(const Cursor& at);
  [[nodiscard]] const Words& typeOf(const Cursor& expression);
  [[nodiscard]] bool precedesBranch(const Cursor& at);

  void addType(const Cursor& at, const Type& type);
  void addFunction(std::string_view prefix, const Cursor& function);
  void addVariable(std::string_view prefix, const Declared& variable, const Cursor& at);
  void addSources(std::string_view prefix, const Cursor& at);
  void addUsers(const Cursor& at);
  void addEnclosing(const Cursor& at);
  void addOperands(const Cursor& at);
  void addCall(const Cursor& at);
  void addExpression(const Cursor& at);
  void addStatement(const Cursor& at);
  void addDeclaration(const Cursor& at);

  const Editor& editor_;
  Facts facts_;  // Of the place at hand.
  // These are by the index of a place.
  std::vector<Words> kinds_;
  std::vector<Words> types_;
  std::map<std::size_t, Words> contents_;
  std::map<const Cursor*, Facts> surroundings_;  // By function.
};

}  // namespace wrtcheck::generators::rewrites
