#include "oracles/reference/mangling/derivative_symbols.h"

#include <algorithm>

#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/lowering.h"
#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::mangling {
namespace {

using ast::Type;
using reference::LinearMapKind;
using reference::Undecidable;
using symbols::Kind;

char derivativeCode(LinearMapKind kind) { return kind == LinearMapKind::Pullback ? 'r' : 'f'; }
char linearMapCode(LinearMapKind kind) { return kind == LinearMapKind::Pullback ? 'p' : 'd'; }

// A call without arguments of a global function, which is all that a stub has.
bool capturesNothing(const ast::Lookup& lookup, const ast::Statement& statement) {
  const auto* exit = std::get_if<ast::ReturnStatement>(&statement.node);
  if (exit != nullptr && !exit->value) return true;
  const auto* value =
      exit != nullptr ? &*exit->value : std::get_if<ast::Expression>(&statement.node);
  const auto* call = value != nullptr ? std::get_if<ast::CallExpression>(&value->node) : nullptr;
  return call != nullptr && call->arguments.empty() && !lookup.globals(call->callee).empty();
}

// What a local function captures, it takes as more parameters.
void requireNoCaptures(const ast::Lookup& lookup, const ast::DeclRef& place) {
  if (!reference::isLocal(place)) return;
  const ast::Decl& outer = *place.path.front();
  if (place.path.size() == 2 && outer.as<ast::FunctionDecl>() != nullptr &&
      signatureOf(outer)->parameters.empty() && bodyOf(outer)->statements.size() == 1) {
    return;
  }
  const ast::Body* body = bodyOf(place.decl());
  if (body == nullptr ||
      !std::all_of(body->statements.begin(), body->statements.end(),
                   [&](const ast::Statement& each) { return capturesNothing(lookup, each); })) {
    throw Undecidable("a local function may capture values");
  }
}

// How many positions its parameter indices range over. Compilers count the elements of every tuple,
// also of one that SIL passes whole.
std::size_t loweredCount(const ast::DeclRef& place, const reference::Function& function) {
  std::size_t count = place.owner() != nullptr ? 1 : 0;
  for (const reference::Input& input : function.parameters) {
    count += reference::leavesOf(input.type.type).size();
  }
  return count;
}

std::string bitsOf(const std::vector<std::uint32_t>& selected, std::size_t size) {
  if (selected.empty()) throw Undecidable("nothing is differentiated in SIL");
  std::string bits(std::max<std::size_t>(size, selected.back() + 1), 'U');
  for (const std::uint32_t index : selected) bits[index] = 'S';
  return bits;
}

bool hasVTableEntry(const ast::Lookup& lookup, const Trees::Entity& entity) {
  const ast::Decl* owner = entity.place.owner();
  if (owner == nullptr || owner->as<ast::NominalDecl>() == nullptr ||
      lookup.nominalKind(lookup.declaredType(entity.place.parent())) != ast::NominalKind::Class) {
    return false;
  }
  const ast::Modifiers& modifiers = entity.place.decl().modifiers;
  if (entity.place.decl().as<ast::InitializerDecl>() != nullptr) {
    return entity.allocating && (!modifiers.isConvenience || modifiers.isRequired);
  }
  return !modifiers.isFinal && !owner->modifiers.isFinal &&
         modifiers.membership != ast::Membership::Static;
}

class DerivativeSymbols {
 public:
  DerivativeSymbols(const ast::Lookup& lookup, Trees& trees, const Configuration& configuration,
                    std::vector<Symbol>& symbols)
      : lookup_(lookup),
        trees_(trees),
        arena_(trees.arena()),
        configuration_(configuration),
        place_(configuration.original),
        shape_(configuration.differentiation),
        generics_(lookup, place_, configuration.attribute),
        environment_(reference::environmentOf(lookup, place_)),
        function_(reducedFunction(environment_, place_, shape_.accessor)),
        symbols_(symbols) {
    if (!shape_.indicesKnown) throw Undecidable("its parameters in SIL are not known");
    requireNoCaptures(lookup, place_);
  }

  void addAll() {
    for (const Trees::Entity& entity : entitiesOf(lookup_, place_, shape_.accessor)) addOf(entity);
    if (shape_.wrt.size() < 2 || shape_.wrt.front() != reference::selfSlot) return;
    for (const auto& registered : configuration_.registered) addReordering(registered);
  }

  void addSubset(const std::vector<ast::Slot>& wrt) {
    const ast::Differentiation subset =
        differentiate(environment_, function_, wrt, ast::Dialect::Shipped);
    Trees sil(lookup_, Spelling::Lowered);
    const auto addThunk = [&](Tree entity, Tree type, char code) {
      add(Role::SubsetThunk,
          arena_.make(Kind::AutoDiffSubsetParametersThunk,
                      {entity, type, arena_.index(Kind::AutoDiffFunctionKind, code),
                       parameterBits(shape_), resultBits(), parameterBits(subset)}));
    };
    for (const LinearMapKind kind : {LinearMapKind::Differential, LinearMapKind::Pullback}) {
      const reference::SilDerivativeType target = lower(subset, kind);
      addThunk(trees_.entity({place_}),
               sil.closure(target.original, generics_, sil.closure(target.linearMap, generics_)),
               derivativeCode(kind));
      addThunk(nullptr, sil.closure(lower(shape_, kind).linearMap, generics_), linearMapCode(kind));
    }
  }

 private:
  void addOf(const Trees::Entity& entity) {
    const Tree original = trees_.entity(entity);
    const Tree signature = signatureTree();
    const Tree parameters = parameterBits(shape_);
    const auto addFunction = [&](Role role, Kind kind, char code, Tree inputs, Tree results) {
      add(role,
          arena_.make(kind, {original, signature, arena_.index(Kind::AutoDiffFunctionKind, code),
                             inputs, results}));
    };
    add(Role::Witness,
        arena_.make(Kind::DifferentiabilityWitness, {original, arena_.index(Kind::Index, 'r'),
                                                     parameters, resultBits(), signature}));
    for (const char code : {'f', 'r'}) {
      addFunction(Role::Derivative, Kind::AutoDiffFunction, code, parameters, resultBits());
    }
    const auto& registered = configuration_.registered;
    if (std::none_of(registered.begin(), registered.end(),
                     [](const auto& each) { return each.kind == LinearMapKind::Pullback; })) {
      addFunction(Role::LinearMap, Kind::AutoDiffFunction, 'p', parameters, resultBits());
    }
    if (!configuration_.declared || !hasVTableEntry(lookup_, entity)) return;
    for (const char code : {'f', 'r'}) {
      addFunction(Role::VTableThunk, Kind::AutoDiffDerivativeVTableThunk, code, sourceBits(),
                  resultBits());
    }
  }

  // A registered derivative has the tangent of `self` first, and SIL has it last.
  void addReordering(const Configuration::Registered& registered) {
    Trees sil(lookup_, Spelling::Lowered);
    const Type pair = reference::canonicalFunction(lookup_, registered.function).result;
    const Generics& own = trees_.genericsIn(registered.function);
    const Type written = own.adopt(children(pair).back());
    add(Role::ReorderingThunk,
        arena_.make(
            Kind::AutoDiffSelfReorderingReabstractionThunk,
            {sil.closure(lower(shape_, registered.kind).linearMap, generics_),
             sil.lowered(written, own), isGeneric(written) ? trees_.signature(generics_) : nullptr,
             arena_.index(Kind::AutoDiffFunctionKind, linearMapCode(registered.kind))}));
  }

  [[nodiscard]] reference::SilDerivativeType lower(const ast::Differentiation& shape,
                                                   LinearMapKind kind) const {
    const ast::Site site{place_, {}, ast::AttributeSite{&configuration_.attribute}};
    return lowerDerivative(lookup_, site, shape, kind);
  }

  // Source: getDifferentiabilityWitnessGenericSignature.
  Tree signatureTree() {
    const bool saysNothing = generics_.isConcrete() &&
                             generics_.requirements() == trees_.genericsIn(place_).requirements();
    return saysNothing ? nullptr : trees_.signature(generics_);
  }

  Tree parameterBits(const ast::Differentiation& shape) {
    return arena_.text(Kind::IndexSubset,
                       bitsOf(shape.parameterIndices, loweredCount(place_, function_)));
  }

  Tree resultBits() { return arena_.text(Kind::IndexSubset, bitsOf(shape_.resultIndices, 0)); }

  // One for each parameter in the source, and `self` last.
  Tree sourceBits() {
    std::string bits(function_.parameters.size() + 1, 'U');
    for (const ast::Slot slot : shape_.wrt) {
      bits[slot == reference::selfSlot ? bits.size() - 1 : slot.position] = 'S';
    }
    return arena_.text(Kind::IndexSubset, bits);
  }

  void add(Role role, Tree tree) {
    std::string text = symbols::remangle(*arena_.make(Kind::Global, {tree}));
    if (role == Role::Witness && text.starts_with("$s")) text.erase(0, 2);
    symbols_.push_back({std::move(text), role, &place_.decl()});
  }

  const ast::Lookup& lookup_;
  Trees& trees_;
  symbols::Arena& arena_;
  const Configuration& configuration_;
  const ast::DeclRef& place_;
  const ast::Differentiation& shape_;
  Generics generics_;                   // Of the derivative.
  reference::Environment environment_;  // Of the original.
  reference::Function function_;
  std::vector<Symbol>& symbols_;
};

}  // namespace

std::vector<Trees::Entity> entitiesOf(const ast::Lookup& lookup, const ast::DeclRef& place,
                                      std::optional<ast::AccessorKind> accessor) {
  std::vector<Trees::Entity> entities{{place, accessor}};
  const ast::Decl& decl = place.decl();
  if (decl.as<ast::InitializerDecl>() != nullptr && !decl.modifiers.isConvenience &&
      place.owner() != nullptr && place.owner()->as<ast::NominalDecl>() != nullptr &&
      reference::isClassMember(lookup, place)) {
    entities.push_back({place, accessor, false});
  }
  return entities;
}

void addDerivativeSymbols(const ast::Lookup& lookup, Trees& trees,
                          const Configuration& configuration, std::vector<Symbol>& symbols) {
  DerivativeSymbols(lookup, trees, configuration, symbols).addAll();
}

void addSubsetThunks(const ast::Lookup& lookup, Trees& trees, const Configuration& configuration,
                     const ast::FunctionType& wanted, std::vector<Symbol>& symbols) {
  const std::vector<ast::Slot>& declared = configuration.differentiation.wrt;
  std::vector<ast::Slot> wrt;
  for (std::size_t i = 0; i < wanted.parameters.size(); ++i) {
    if (!wanted.parameters[i].noDerivative) wrt.push_back(reference::parameterSlot(i));
  }
  const auto isDeclared = [&](ast::Slot slot) { return reference::includes(declared, slot); };
  if (wrt == declared || !std::all_of(wrt.begin(), wrt.end(), isDeclared)) return;
  if (!trees.genericsIn(configuration.original).levels().empty()) {
    throw Undecidable("the subset thunks of generic functions are not mangled");
  }
  DerivativeSymbols(lookup, trees, configuration, symbols).addSubset(wrt);
}

}  // namespace wrtcheck::mangling
