#include <set>

#include "model/program/validity.h"

// What has to hold before declarations can be looked up and followed without end.
namespace wrtcheck::program {
namespace {

// `open` are the nominals whose fields lead here, and `finite` those that have been checked.
void checkFinite(const Program& program, const Type& type, std::set<NominalId>& open,
                 std::set<NominalId>& finite) {
  for (const Type& part : type.parts()) checkFinite(program, part, open, finite);
  if (!type.is(TypeKind::Nominal) || finite.contains(type.nominal())) return;
  require(open.insert(type.nominal()).second, "no type contains itself");
  for (const Field& field : nominalOf(program, type.nominal()).fields) {
    if (!isFunction(field.type)) checkFinite(program, field.type, open, finite);
  }
  finite.insert(type.nominal());
}

}  // namespace

void checkNames(const Program& program) {
  std::set<NominalId> nominals;
  std::set<NominalId> open;
  std::set<NominalId> finite;
  std::set<FieldId> fields;
  for (const Nominal& nominal : program.nominals) {
    require(nominals.insert(nominal.id).second, "a type is declared once");
    for (const Field& field : nominal.fields) {
      require(fields.insert(field.id).second, "a field is declared once");
    }
    checkFinite(program, nominalType(nominal.id), open, finite);
  }
  std::set<FunctionId> functions;
  for (const Function& function : program.functions) {
    require(functions.insert(function.id).second, "a function is declared once");
    require(!hasSelf(function) || !function.parameters.empty(), "self comes first");
    if (!function.implements && !isSetter(function)) continue;
    const Function& declared = implementedBy(program, function);
    require(isMember(function.role) && isMember(declared.role) && !declared.implements,
            "an implementation fits its declaration");
  }
}

}  // namespace wrtcheck::program
