#pragma once

#include "model/program/feature.h"
#include "model/program/types.h"

// The features that a part of a program has wherever it stands. None is for the plainest forms.
namespace wrtcheck::program {

[[nodiscard]] Feature featureOf(UnaryOp op);
[[nodiscard]] Feature featureOf(BinaryOp op);
[[nodiscard]] Feature featureOf(MemberAccess access);
[[nodiscard]] Feature featureOf(const Expression& expression);
[[nodiscard]] Feature featureOf(UpdateOp op);
[[nodiscard]] Feature featureOf(LoopForm form);
[[nodiscard]] Feature featureOf(JumpKind kind);
[[nodiscard]] Feature featureOf(const Statement& statement);
[[nodiscard]] Feature featureOf(Function::Role role);
[[nodiscard]] Feature featureOf(Parameter::Passing passing);
[[nodiscard]] Feature featureOf(Function::Inlining inlining);
[[nodiscard]] Feature featureOf(Nominal::Tangent tangent);
[[nodiscard]] Feature featureOf(Nominal::TangentExtension extension);
[[nodiscard]] Feature featureOf(Field::Storage storage);
[[nodiscard]] Feature featureOf(Generic::Pin pin);
[[nodiscard]] Feature featureOf(Generic::Item item);

void addType(const Context& context, const Type& type, Features& found);
void addSignature(const Context& context, const Function& function, Features& found);
// Of the types, the settings and the probe, without any code.
void addDeclarations(const Program& program, Features& found);

}  // namespace wrtcheck::program
