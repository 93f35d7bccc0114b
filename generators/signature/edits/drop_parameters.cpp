#include <algorithm>
#include <tuple>

#include "generators/signature/edits/passes.h"
#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

void repairWrt(std::vector<WrtEntry>& wrt, std::size_t position, const std::string& name) {
  std::erase(wrt, WrtEntry(WrtName{name}));
  std::erase(wrt, WrtEntry(WrtIndex{static_cast<std::uint32_t>(position)}));
  for (WrtEntry& entry : wrt) {
    auto* index = std::get_if<WrtIndex>(&entry);
    if (index != nullptr && index->index > position) --index->index;
  }
}

// Generic parameters that only the dropped parameter mentioned go with it.
void dropUnusedGenerics(Decl& decl) {
  std::erase_if(signatureOf(decl)->generics.parameters, [&](const GenericParameter& generic) {
    const auto mentions = [&](const Type& type) {
      return contains(type, [&](const Type& node) { return node == variable(generic.name); });
    };
    const auto types = valueTypes(decl);
    if (std::any_of(types.begin(), types.end(),
                    [&](const Type* type) { return mentions(*type); })) {
      return false;
    }
    for (auto* clause : whereClauses(decl)) {
      std::erase_if(*clause, [&](const Requirement& each) {
        return mentions(each.subject) || mentions(each.constraint);
      });
    }
    return true;
  });
}

void dropParameter(Decl& decl, std::size_t position) {
  Signature* signature = signatureOf(decl);
  if (signature == nullptr || position >= signature->parameters.size()) return;
  for (auto* wrt : wrtClauses(decl))
    repairWrt(*wrt, position, signature->parameters[position].name);
  for (RegistrationAttribute* registration : registrations(decl))
    registration->original.labels.reset();
  eraseAt(signature->parameters, position);
  dropUnusedGenerics(decl);
}

std::vector<Type> elementsOf(const Type& type) {
  return type.as<TupleType>() != nullptr ? children(type) : std::vector{type};
}

// The differential or pullback that a derivative returns.
const FunctionType* linearMapOf(const Decl& decl) {
  const Signature* signature = signatureOf(decl);
  if (signature == nullptr || registrations(decl).empty()) return nullptr;
  const auto* pair = signature->result.as<TupleType>();
  if (pair == nullptr || pair->elements.size() != 2) return nullptr;
  return pair->elements.back().type.as<FunctionType>();
}

// The inputs of the linear map are counted first, then its outputs.
void dropTangent(Decl& derivative, std::size_t position) {
  if (linearMapOf(derivative) == nullptr) return;
  FunctionType map = *linearMapOf(derivative);
  std::vector<Type> outputs = elementsOf(map.result);
  if (position < map.parameters.size()) {
    eraseAt(map.parameters, position);
  } else if (position - map.parameters.size() < outputs.size()) {
    eraseAt(outputs, position - map.parameters.size());
    map.result = tupleOf(outputs);
  }
  TupleType pair = *signatureOf(derivative)->result.as<TupleType>();
  pair.elements.back().type = map;
  signatureOf(derivative)->result = pair;
}

// Which tangent belongs to the parameter is for the rules to say, so each is tried.
void dropWithTangent(CaseShrinker& shrinker, const std::vector<DeclId>& family,
                     std::size_t position) {
  std::size_t tangents = 0;
  for (const DeclId id : family) {
    if (const FunctionType* map = linearMapOf(shrinker[id])) {
      tangents = std::max(tangents, map->parameters.size() + elementsOf(map->result).size());
    }
  }
  for (std::size_t tangent = 0; tangent < tangents; ++tangent) {
    shrinker.propose([&](CaseEdit& edit) {
      for (const DeclId id : family) {
        dropTangent(edit[id], tangent);
        dropParameter(edit[id], position);
      }
    });
  }
}

// A transpose returns the parameters in its `wrt:` list and takes the others.
void repairTranspose(Decl& transpose, std::size_t position) {
  RegistrationAttribute& attribute = *registrations(transpose).front();
  Signature& signature = *signatureOf(transpose);
  std::size_t earlier = 0;
  std::optional<std::size_t> returned;
  for (std::size_t i = 0; i < attribute.wrt.size(); ++i) {
    const auto* index = std::get_if<WrtIndex>(&attribute.wrt[i]);
    if (index != nullptr && index->index < position) ++earlier;
    if (index != nullptr && index->index == position) returned = i;
  }
  std::vector<Type> outputs = elementsOf(signature.result);
  if (returned && *returned < outputs.size()) {
    eraseAt(outputs, *returned);
    signature.result = tupleOf(outputs);
  } else if (position - earlier < signature.parameters.size()) {
    eraseAt(signature.parameters, position - earlier);
  }
  repairWrt(attribute.wrt, position, "");
  attribute.original.labels.reset();
}

void dropWithTransposes(CaseShrinker& shrinker, DeclId original, std::size_t position) {
  for (DeclId id = 0; id < shrinker.size(); ++id) {
    const auto attributes = registrations(shrinker[id]);
    if (attributes.empty() || signatureOf(shrinker[id]) == nullptr ||
        attributes.front()->kind != RegistrationAttribute::Kind::Transpose ||
        attributes.front()->original.name != shrinker[original].name) {
      continue;
    }
    shrinker.propose([&](CaseEdit& edit) {
      dropParameter(edit[original], position);
      repairTranspose(edit[id], position);
    });
  }
}

// Both sides of a conversion have to lose the parameter: function types, functions and closures.
void dropFromFunctionTypes(CaseShrinker& shrinker, std::size_t arity, std::size_t position) {
  shrinker.propose([&](CaseEdit& edit) {
    edit.rewriteTypes([&](const Type& type) {
      const auto* function = type.as<FunctionType>();
      if (function == nullptr || function->parameters.size() != arity) return type;
      FunctionType shorter = *function;
      eraseAt(shorter.parameters, position);
      return Type(shorter);
    });
    std::set<std::string> referenced;
    for (DeclId id = 0; id < edit.size(); ++id) {
      referenced.merge(wordsIn(edit[id]));
      for (Expression* expression : expressions(edit[id])) {
        if (*expression == stubClosure(arity)) *expression = stubClosure(arity - 1);
      }
    }
    for (DeclId id = 0; id < edit.size(); ++id) {
      if (referenced.contains(edit[id].name)) dropParameter(edit[id], position);
    }
  });
}

}  // namespace

void dropParameters(CaseShrinker& shrinker) {
  std::set<std::size_t> arities;
  for (DeclId id = 0; id < shrinker.size() && !shrinker.stopped(); ++id) {
    for (const Type* type : valueTypes(shrinker[id])) {
      std::ignore = contains(*type, [&](const Type& part) {
        if (const auto* function = part.as<FunctionType>())
          arities.insert(function->parameters.size());
        return false;
      });
    }
    const Signature* signature = signatureOf(shrinker[id]);
    if (signature == nullptr || mayWitnessLibrary(shrinker[id])) continue;
    const std::vector<DeclId> family = shrinker.family(id);
    for (std::size_t position = signature->parameters.size(); position-- > 0;) {
      shrinker.proposeForFamily(id, [&](Decl& decl) { dropParameter(decl, position); });
      if (family.front() == id) dropWithTangent(shrinker, family, position);
      dropWithTransposes(shrinker, id, position);
    }
  }
  for (const std::size_t arity : arities) {
    for (std::size_t position = 0; position < arity; ++position) {
      dropFromFunctionTypes(shrinker, arity, position);
    }
  }
}

}  // namespace wrtcheck::generators
