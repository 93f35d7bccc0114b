#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "oracles/reference/symbols/forms.h"
#include "oracles/reference/symbols/identifiers.h"
#include "oracles/reference/symbols/node.h"
#include "oracles/reference/symbols/vocabulary.h"

namespace wrtcheck::symbols {

// The text of one symbol, with its table of substitutions and its list of words. Private to this
// library.
class SymbolWriter {
 public:
  void put(std::string_view text);
  void putIndex(std::uint64_t value);
  // The text must outlive the writer.
  void putIdentifier(std::string_view text);
  void putOperatorName(std::string_view name);
  // What follows `S`.
  void putStandard(std::string_view code) { putReference('S', code); }
  // Writes a reference if the node is in the table. Otherwise spell it, then enter it.
  bool putKnown(const Node& node);
  void enter(const Node& node) { nodes_.emplace(&node, entries_++); }

  std::string take() { return std::move(out_); }

 private:
  struct NodeHash {
    std::size_t operator()(const Node* node) const { return node->hash(); }
  };
  struct NodeEqual {
    bool operator()(const Node* a, const Node* b) const { return *a == *b; }
  };
  // The last reference written, which the next one may merge with.
  struct Run {
    char family = 0;
    std::string code;
    std::size_t count = 0;
    std::size_t start = 0;  // Of the count, or of the code if there is none.
    std::size_t end = 0;
  };

  void putEntry(std::size_t entry);
  void putReference(char family, std::string_view code);
  void putWords(std::string_view text);

  std::string out_;
  std::unordered_map<const Node*, std::size_t, NodeHash, NodeEqual> nodes_;
  std::unordered_map<std::string_view, std::size_t> identifiers_;
  std::size_t entries_ = 0;
  std::deque<std::string> operatorNames_;
  WordList words_;
  Run run_;
};

// Spells one tree. Private to this library.
class Remangler {
 public:
  void spell(const Node& node);
  std::string take() { return out_.take(); }

 private:
  // How a type in a requirement was written: the members that lead from a root to it.
  struct Path {
    const Node* root = nullptr;  // A generic parameter, or null if the root was spelled out.
    std::size_t length = 0;
  };

  // remangler.cpp
  void all(Children nodes);
  void reversed(Children nodes);
  template <class Spell>
  void list(Children items, Spell spellItem) {
    if (items.empty()) out_.put("y");
    for (std::size_t i = 0; i < items.size(); ++i) {
      spellItem(*items[i]);
      if (i == 0) out_.put("_");
    }
  }
  void list(Children items) {
    list(items, [this](const Node& item) { spell(item); });
  }
  void form(const Node& node, const Form& form);
  void attributed(Children nodes);
  bool spellName(const Node& node);
  bool spellEntity(const Node& node);
  bool spellAutoDiff(const Node& node);
  bool spellOtherSymbol(const Node& node);
  void function(const Node& node);
  void storage(const Node& node, std::string_view accessor);
  void indices(Children subsets);
  void specializationPass(const Node& node);
  void genericSpecialization(const Node& node, std::string_view code);
  void signatureSpecialization(const Node& node);

  // remangle_types.cpp
  bool spellType(const Node& node);
  bool spellGenerics(const Node& node);
  bool spellConformance(const Node& node);
  void nominal(const Node& node);
  const Node* unbound(const Node& context);
  void argumentGroups(const Node& context, bool everyLevel, bool& first);
  void protocol(const Node& type);
  void protocolList(const Node& node);
  void builtin(std::string_view name);
  void opaqueType(const Node& node);
  void silFunctionType(const Node& node);
  void silSubstitutions(const Node& node);
  void silLetters(const Node& child);
  void parameter(const Node& node);
  Path path(const Node& type);
  void memberType(const Node& node);
  void signature(const Node& node);
  void subject(const Node& requirement, const RequirementCodes& codes);

  SymbolWriter out_;
  Arena unbound_;  // Generic types without their arguments.
};

}  // namespace wrtcheck::symbols
