#include "model/program/print/print.h"

#include <gtest/gtest.h>

#include "model/program/build.h"

namespace wrtcheck::program {
namespace {

TEST(Print, NamesASettersNewValueBeforeItsIndices) {
  const Type number = TypeKind::Float;
  const Parameter self{.id = VariableId{1}, .type = number, .wrt = true};
  const Parameter constant{.id = VariableId{2}, .type = number, .wrt = false};
  const Parameter index{.id = VariableId{3}, .type = number, .wrt = true};
  const Parameter newValue{.id = VariableId{4}, .type = number, .wrt = true};
  const Function getter{.id = FunctionId{5},
                        .role = Role::Subscript,
                        .host = number,
                        .parameters = {self, constant, index},
                        .body = {Return{literalOf(number, 2)}}};
  Function setter{.id = FunctionId{6},
                  .role = Role::Setter,
                  .host = number,
                  .parameters = {self, constant, index, newValue},
                  .implements = getter.id};
  setter.parameters.front().passing = Passing::Inout;
  setter.attribute = true;
  Program tree;
  tree.functions = {getter, setter};
  const std::string text = print(tree, {}).library;
  EXPECT_NE(text.find("wrt: (self, newValue, y)"), std::string::npos) << text;
}

}  // namespace
}  // namespace wrtcheck::program
