#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/reference/symbols/error.h"
#include "oracles/reference/symbols/forms.h"
#include "oracles/reference/symbols/identifiers.h"
#include "oracles/reference/symbols/node.h"
#include "oracles/reference/symbols/vocabulary.h"

namespace wrtcheck::symbols {

// Reads one symbol; private to this library. The format is postfix: each `read` function consumes
// an operator and returns its node, and each `pop` function takes an operand off the stack.
class Demangler {
 public:
  Demangler(std::string_view symbol, std::size_t start, Arena& arena);

  const Node& global();
  const Node& bareType();

 private:
  using Ref = const Node*;
  using Refs = std::vector<Ref>;

  // Text: demangler.cpp
  [[noreturn]] void malformed(std::string_view cause) const;
  [[noreturn]] void unsupported(std::string_view what) const;
  [[noreturn]] void refuseOperator() const;
  [[nodiscard]] std::string_view rest() const { return {text_.data() + at_, text_.size() - at_}; }
  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool accept(std::string_view code) {
    if (!startsWithCode(rest(), code)) return false;
    at_ += code.size();
    return true;
  }
  template <class Entry, std::size_t size>
  const Entry* acceptOneOf(const Entry (&entries)[size]) {
    for (const Entry& entry : entries) {
      if (accept(entry.code)) return &entry;
    }
    return nullptr;
  }
  template <class Entry, std::size_t size>
  const Entry& expectOneOf(const Entry (&entries)[size], std::string_view what) {
    const Entry* entry = acceptOneOf(entries);
    if (entry == nullptr) malformed("expected " + std::string(what));
    return *entry;
  }
  void expect(std::string_view code);
  std::uint64_t natural();
  std::uint64_t index();
  Ref number() { return arena_.index(Kind::Number, index()); }
  Ref letter(Kind kind, const Word& word);

  // The stack: demangler.cpp
  void readAll();
  Ref readOperator();
  Ref readRareOperator();
  Ref readForm(const Form& form);
  Ref popOperand(char letter);
  Ref popIf(Kind kind) { return !stack_.empty() && stack_.back()->is(kind) ? popTop() : nullptr; }
  Ref popIf(bool (*test)(Kind)) {
    return !stack_.empty() && test(stack_.back()->kind()) ? popTop() : nullptr;
  }
  Ref popTop() {
    const Ref top = stack_.back();
    stack_.pop_back();
    return top;
  }
  Ref need(Ref operand, std::string_view what) const {
    if (operand == nullptr) refuseOperand(what);
    return operand;
  }
  [[noreturn]] void refuseOperand(std::string_view what) const;
  Ref remember(Ref node) { return substitutions_.emplace_back(node); }
  // Makes a node of what was put in `parts_` since it had `start` entries.
  Ref finish(Kind kind, std::size_t start, Order order);
  // A list that has `_` after its first item, or is just `y`.
  template <class PopItem>
  Ref popList(Kind kind, PopItem popItem) {
    const std::size_t start = parts_.size();
    for (bool done = popIf(Kind::EmptyList) != nullptr; !done;) {
      done = popIf(Kind::FirstElementMarker) != nullptr;
      const Ref item = popItem();
      parts_.push_back(item);
    }
    return finish(kind, start, Order::reversed);
  }
  Ref popRun(Kind kind, Kind item);
  Ref popSymbol();
  Ref popAttributed(Kind kind, Ref suffix);

  // Names and substitutions: demangle_names.cpp
  Ref readIdentifier();
  std::string_view literal();
  std::string_view literalWithWords();
  Ref readSubstitutions();
  Ref readStandard();
  void pushRepeats(Ref node, std::uint64_t count);
  void spend(std::size_t printedBytes);
  Ref readLocalName();
  Ref readOperatorName(Kind kind);
  Ref popModuleIf();
  Ref popModule() { return need(popModuleIf(), "a module"); }
  Ref popContext();
  Ref popName() { return need(popIf(isName), "a name"); }
  Ref popProtocol();

  // Types: demangle_types.cpp
  Ref popType() { return need(popIf(Kind::Type), "a type"); }
  Ref readNominal(Kind kind);
  Ref readTuple();
  Ref popFunctionType(Kind kind);
  Ref popParameters(Kind kind);
  Ref popProtocolList();
  Ref readSpecialType();
  Ref readBuiltin();
  Ref readInteger();
  Ref readSilFunctionType();
  void readSilAttributes();
  Ref popSilSubstitutions(Kind kind);
  std::size_t readSilValues();

  // Generics: demangle_generics.cpp
  Ref parameter(std::uint64_t depth, std::uint64_t position);
  Ref readParameter();
  Ref popAssociatedType();
  Ref popAssociatedPath();
  Ref member(Ref base, Ref name);
  Ref popMember(Ref root);
  Ref popMemberPath(Ref root);
  Ref readArchetype();
  Ref readOpaqueType();
  Ref readSignature(bool hasCounts);
  Ref readRequirement();
  Ref readSubject(const RequirementCodes& codes, Ref* inverse = nullptr);
  Ref readLayout(Ref subject);
  Ref readBoundGeneric();
  Refs popArgumentGroups();
  Ref popRetroactiveConformances();
  Ref bind(const Node& context, Children groups);
  Ref withChild(const Node& node, std::size_t position, Ref child);
  Ref popConformance();
  Ref popAnyConformance();
  Ref readConcreteConformance();
  Ref readDependentConformance(Kind kind);

  // Entities and thunks: demangle_entities.cpp
  Ref readExtension();
  Ref readFunction();
  Ref popLabels(const Node& type);
  Ref popUnnamedMember(Kind kind);
  Ref popVariable();
  Ref readAccessor(Ref storage);
  Ref readFunctionEntity();
  Ref readThunk();
  Ref readWitness();
  Ref readAutoDiff();
  std::size_t popOriginal();
  Ref readIndexSubset(std::string_view terminator);
  Ref readKeyPathThunk(Kind kind);
  Ref readGenericSpecialization();
  Ref readSignatureSpecialization();
  Ref readArgumentChange(Kind kind);
  Ref popClosure(const Node& argument);
  void readSpecializationPass();
  Ref readOnce(Kind kind);

  std::string_view text_;
  std::size_t at_;
  std::size_t operatorStart_ = 0;
  std::size_t spent_ = 0;
  Arena& arena_;
  Refs stack_;
  Refs substitutions_;
  Refs parts_;  // The children of all the nodes that are being made.
  WordList words_;
};

}  // namespace wrtcheck::symbols
