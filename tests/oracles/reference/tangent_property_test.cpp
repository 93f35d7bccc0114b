#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

#include "oracles/reference/checker.h"
#include "oracles/reference/derivative_type.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/tangent.h"
#include "tests/oracles/reference/shorthand.h"

namespace wrtcheck::reference {
namespace {

// A type with a tangent, and then whether it is marked `@noDerivative`; or a type without one,
// which has to be marked in a function type and need not be in a struct.
struct DrawnField {
  std::string type;
  bool excludedInStruct;
  bool excludedInFunction;
};

DrawnField drawField() {
  const bool differentiable = *rc::gen::arbitrary<bool>();
  std::string type =
      differentiable
          ? *rc::gen::element<std::string>("F", "Double", "S", "S.TV", "SIMD4<F>", "C", "T", "G<S>",
                                           "Own", "Custom", "AnyDifferentiable")
          : *rc::gen::element<std::string>("Int", "N", "U", "G<N>", "SIMD2<Int32>", "[F: F]");
  for (const bool array : *rc::gen::resize(3, rc::gen::arbitrary<std::vector<bool>>())) {
    type.insert(0, array ? "[" : "").append(array ? "]" : "?");
  }
  const bool marked = *rc::gen::arbitrary<bool>();
  return {type, marked, marked || !differentiable};
}

std::string sourceFor(const std::vector<DrawnField>& fields) {
  std::string members;
  std::string parameters;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    members += fields[i].excludedInStruct ? "@noDerivative " : "";
    members += "var a" + std::to_string(i) + ": " + fields[i].type + "; ";
    parameters += (fields[i].excludedInFunction ? ", @noDerivative " : ", ") + fields[i].type;
  }
  return "class C: Df { var v: F }\n"
         "struct G<X> { var v: X }; extension G: Df where X: Df {}\n"
         "struct Own: Df, AdditiveArithmetic { var v: F }\n"
         "struct Custom: Df { typealias TV = Double }\n"
         "struct K<T: Df, U>: Df { " +
         members + "}\nfunc f<T: Df, U>(whole: @D (F, K<T, U>) -> F, apart: @D (F" + parameters +
         ") -> F)";
}

// The tangents that the differential of a function type takes, after that of its leading Float.
std::vector<ast::Type> tangentsTaken(const ast::Subject& subject, std::size_t site,
                                     const Environment& environment) {
  const ast::Outcome outcome = check(subject).outcomes.at(site);
  RC_ASSERT(std::holds_alternative<ast::Legal>(outcome));
  const ast::Type type = environment.reduce(subject.lookup.canonical(
      subject.sites.at(site).as<ast::TypeSite>()->type, subject.sites.at(site).place));
  const ast::FunctionType differential =
      linearMapType(environment, functionOf(*type.as<ast::FunctionType>()),
                    std::get<ast::Legal>(outcome).functions.at(0), LinearMapKind::Differential);
  std::vector<ast::Type> tangents;
  for (std::size_t i = 1; i < differential.parameters.size(); ++i) {
    tangents.push_back(differential.parameters[i].type);
  }
  return tangents;
}

TEST(ReferenceProperty, StructAndItsFieldsHaveTheSameTangents) {
  EXPECT_TRUE(rc::check([] {
    std::vector<DrawnField> fields(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 7)));
    for (DrawnField& field : fields) field = drawField();
    const std::string source = sourceFor(fields);
    RC_LOG(source);
    const ast::Case program = parseShorthand(source);
    const ast::Subject subject(program);
    const Environment environment = environmentOf(subject.lookup, subject.sites.at(0).place);

    const ast::Type tangent = tangentsTaken(subject, 0, environment).at(0);
    const auto* synthesized = tangent.as<ast::MemberType>();
    RC_ASSERT(synthesized != nullptr);
    std::vector<ast::Type> inside;
    for (const Field& field : tangentFields(environment, synthesized->base)) {
      inside.push_back(field.type);
    }
    RC_ASSERT(inside == tangentsTaken(subject, 1, environment));
  }));
}

}  // namespace
}  // namespace wrtcheck::reference
