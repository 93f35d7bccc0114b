#include <gtest/gtest.h>

#include <csignal>

#include "oracles/swift/demangler.h"
#include "oracles/swift/metadata_program.h"
#include "oracles/swift/printed_ast.h"
#include "oracles/swift/symbols.h"

namespace wrtcheck::swift {
namespace {

using Strings = std::vector<std::string>;

TEST(Declarations, AreReadWithTheirOwnersAndAttributes) {
  Strings seen;
  for (const PrintedDeclaration& each : readDeclarations(R"(// swift-module-flags: class
extension m.Outer.Inner where T : P {
  @derivative(of: f, wrt: (self, ))
  public class func vjp(_: Swift.Float)
  public subscript(x: Swift.Float) -> Swift.Float {
    @differentiable(reverse, wrt: x)
    get
  }
}
public protocol P {
  @noDerivative var p: Swift.Float { get set }
}
public func g()
)")) {
    seen.push_back(each.owner + "." + each.entity.name + (each.entity.accessor ? "*" : ""));
    for (const std::string& attribute : each.attributes) seen.back() += " " + attribute;
  }
  EXPECT_EQ(seen, (Strings{".Inner", "Inner.vjp @derivative(of: f, wrt: (self, ))",
                           "Inner.subscript", "Inner.subscript* @differentiable(reverse, wrt: x)",
                           ".P", "P.p @noDerivative", "P.p*", "P.p*", ".g"}));
  EXPECT_EQ(wrtNames("@derivative(of: f, wrt: (self, ))"), (Strings{"self", ""}));
}

TEST(FunctionTypes, HaveOnlyTheirOwnNoDerivativeParameters) {
  const std::vector<PrintedFunctionType> expected{{"reverse", {false, false, true}},
                                                  {"_linear", {false, true}}};
  EXPECT_EQ(readFunctionTypes("func f(_: @differentiable(reverse) @isolated(any) (R<A, B>, "
                              "[@differentiable(_linear) (F, @noDerivative I) -> F], "
                              "inout @noDerivative (I, I)) -> F, @noDerivative I)"),
            expected);
}

TEST(Metadata, IsReadAcrossRestarts) {
  const ProcessResult dies{ProcessResult::Ending::Signalled, SIGILL, "type a\n"};
  const ProcessResult rest{.out =
                               "type b\n  flags 0xe000001\n  parameter 0x201\n"
                               "  differentiability 0x2\n  name S2fYjrc\n  resolves to nothing\n"};
  const std::vector<Reading> readings = readMetadata(
      {{{1, Step::Link, {}}, {2, Step::Run, dies}, {2, Step::Run, rest}, {5, Step::Run, rest}},
       true});
  ASSERT_EQ(readings.size(), 3);
  EXPECT_EQ(readings[0].fate, Fate::Crashed);
  EXPECT_FALSE(readings[0].flags);
  EXPECT_EQ(readings[1].path, MetadataPath::ByName);
  EXPECT_EQ(readings[1].parameterFlags, std::vector<std::uint32_t>{0x201});
  EXPECT_EQ(readings[1].resolution, Reading::Resolution::Nothing);
  EXPECT_EQ(readings[2].path, MetadataPath::ByFlags);
}

TEST(Symbols, AreReadFromSilAndDebugInfo) {
  EXPECT_EQ(readSymbols("sil hidden [ossa] @$s1a : $@convention(thin) () -> () {\n}\n"
                        "sil @$s1declared : $@convention(thin) () -> ()\n"),
            Strings{"$s1a"});
  const std::vector<DebugVariable> expected{{"$s1f", "h", "$sSaySfGD"}};
  EXPECT_EQ(readDebugVariables(R"ir(!1 = distinct !DISubprogram(name: "f", linkageName: "$s1f")
!2 = !DILocalVariable(name: "h", arg: 1, scope: !1, type: !3)
!3 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!4 = !DICompositeType(tag: DW_TAG_structure_type, size: 64, elements: !5)
!5 = !{!6}
!6 = !DIDerivedType(tag: DW_TAG_member, baseType: !7, size: 64)
!7 = !DICompositeType(tag: DW_TAG_structure_type, name: "$sSaySfGD")
)ir"),
            expected);
}

TEST(Demangler, ThatDiesCostsOnlyTheGuiltySymbol) {
  // It loses its buffered output when it dies, and stops at the first symbol that it misspells.
  const auto tool = [](const Command& command) -> ProcessResult {
    ProcessResult result;
    for (std::size_t i = 3; i < command.size(); ++i) {
      if (command[i] == "fatal") return {ProcessResult::Ending::Signalled, SIGABRT};
      if (command[i] == "odd" && command[1] == "--test-remangle") {
        return {ProcessResult::Ending::Exited, 1, result.out, "Error: re-mangled name \n  even\n"};
      }
      result.out += command[i] + "\n";
    }
    return result;
  };
  Strings remangled;
  for (const Demangling& each : demangleAll(Strings{"a", "b", "odd", "c", "fatal", "d"}, tool)) {
    remangled.push_back(each.ending == Fate::Crashed ? "(crash)" : each.remangled);
  }
  EXPECT_EQ(remangled, (Strings{"a", "b", "even", "c", "(crash)", "d"}));
}

}  // namespace
}  // namespace wrtcheck::swift
