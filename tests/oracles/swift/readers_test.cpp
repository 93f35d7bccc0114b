#include <gtest/gtest.h>

#include "oracles/swift/crash.h"
#include "oracles/swift/printed_ast.h"
#include "oracles/swift/witnesses.h"

namespace wrtcheck::swift {
namespace {

using ast::AccessorKind;

TEST(Errors, AreReadWithTheirNotesAndWithoutQuotedSource) {
  const std::vector<Error> errors = readErrors(
      "a.swift:3:2: error: 'x' is [odd] here [first_id] [#Group]\n"
      "b.swift:9:9: error: only a comment in the source [quoted]\n"
      " ^~~\n"
      "a.swift:1:1: note: see this [note_id]\n"
      "a.swift:4:1: warning: careful [warning_id]\n"
      "a.swift:5:1: note: of the warning [other_note]\n"
      "<unknown>:0: error: nameless\n");
  ASSERT_EQ(errors.size(), 2);
  EXPECT_EQ(errors[0].message, (Message{{"a.swift", 3}, "first_id", "'x' is [odd] here"}));
  EXPECT_EQ(errors[0].notes, (std::vector<Message>{{{"a.swift", 1}, "note_id", "see this"}}));
  EXPECT_EQ(errors[1].message, (Message{{}, "", "nameless"}));
}

TEST(Errors, KeepTheirIdBeforeAGroupWithParents) {
  const std::vector<Error> errors = readErrors(
      "a.swift:1:1: error: no [its_id] [#Parent::Child]\na.swift:2:1: error: is [a:b]\n");
  ASSERT_EQ(errors.size(), 2);
  EXPECT_EQ(errors[0].message, (Message{{"a.swift", 1}, "its_id", "no"}));
  EXPECT_EQ(errors[1].message, (Message{{"a.swift", 2}, "", "is [a:b]"}));
}

TEST(Crashes, AreNotReadFromQuotedSource) {
  const std::string real =
      "Assertion failed: (real), function f at F.cpp:1.\nPlease submit a bug report\n"
      "Stack dump:\n0.\tProgram arguments: x\n0  swift-frontend 0x10\n";
  const std::string quoted =
      "a.swift:1:1: error: no [id]\n"
      "x // Assertion failed: (old), function g at G.cpp:1. Stack dump:\n^\n";
  EXPECT_FALSE(showsCrash(quoted));
  EXPECT_TRUE(showsCrash(quoted + real + quoted));
  EXPECT_EQ(signature(readCrash(quoted + real)), "crash: real in f");
}

TEST(Crashes, AreWhatCameFirstOfAReportAndADump) {
  const std::string report =
      "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 at pc 0x55\n"
      "READ of size 8 at 0x60 thread T0\n"
      "    #0 0x5510 in __asan_memcpy (/b/swift-frontend+0x10) (BuildId: 12)\n"
      "    #1 0x5520 in swift::Cloner::visit(swift::SILValue) const /s/Cloner.cpp:3:5\n\n"
      "allocated by thread T0 here:\n"
      "    #0 0x5530 in swift::allocate() /s/A.cpp:1:1\n\n";
  const std::string dump =
      "Stack dump:\n0.\tProgram arguments: x\n1.\tWhile running pass #1 SILModuleTransform \"D\".\n"
      " #0 0x5540 swift::other() (/b/swift-frontend+0x40)\n";
  const Crash crash = readCrash(report + dump);
  EXPECT_EQ(signature(crash),
            "crash: AddressSanitizer: heap-buffer-overflow from swift::Cloner::visit");
  EXPECT_EQ(crash.activity, "D");
  EXPECT_EQ(signature(readCrash(dump + report)), signature(readCrash(dump)));
}

TEST(PrintedAst, GivesEachAttributeItsFunction) {
  const std::vector<PrintedAttribute> expected{{{"subscript", AccessorKind::Get}, {"self", "x"}},
                                               {{"subscript", AccessorKind::Set}, {"self"}},
                                               {{"init"}, {"x", ""}},
                                               {{"<"}, {"a"}},
                                               {{"g"}, {"in"}}};
  EXPECT_EQ(readPrintedAttributes(R"(extension S {
  internal subscript(x: Float) -> Float {
    @differentiable(reverse, wrt: (self, x))
    get {
      var local: Float = 1
    }
    @differentiable(reverse, wrt: self)
    set(value) {}
  }
  @differentiable(reverse, wrt: (x, ))
  internal init?(x: Float, _: Float)
  @differentiable(reverse, wrt: a)
  internal static func < (a: S, b: @differentiable(reverse) (Float) -> Float) -> Float
}
@differentiable(reverse, wrt: `in` where T : Differentiable)
@inlinable internal func g<T>(in: T) -> T
)"),
            expected);
}

TEST(Witnesses, AreReadWithTheirDerivatives) {
  const std::vector<Witness> witnesses = readWitnesses(R"(// differentiability witness for g<A>(x:)
sil_differentiability_witness hidden [reverse] [parameters 0 2] [results 1] <T where T : P> @$s1g : $(T) -> T {
  jvp: @$s1gTJf : $JVP
  vjp: @$s1gTJr : $VJP
}

// differentiability witness for static Float.* infix(_:_:)
sil_differentiability_witness [serialized] [reverse] [parameters 0] [results 0] @$sSf : $(Float) -> Float

)");
  ASSERT_EQ(witnesses.size(), 1);
  EXPECT_EQ(witnesses[0].parameters, (std::vector<std::uint32_t>{0, 2}));
  EXPECT_EQ(witnesses[0].results, std::vector<std::uint32_t>{1});
  EXPECT_EQ(witnesses[0].symbol, "$s1g");
  EXPECT_EQ(witnesses[0].type, "(T) -> T");
  EXPECT_EQ(witnesses[0].vjpType, "VJP");
}

TEST(Witnesses, NameTheirFunctions) {
  const std::vector<std::pair<std::string, Entity>> table{
      {"S.f<A>(x:_:)", {"f"}},
      {"static Array<A>.f(x:)", {"f"}},
      {"C.__allocating_init(x:)", {"init"}},
      {"S.subscript.setter", {"subscript", AccessorKind::Set}},
      {"static S.p.getter", {"p", AccessorKind::Get}},
      {"static S.< infix(_:_:)", {"<"}},
      {".* infix(_:_:)", {".*"}},
      {"inner #1 <A>(x:) in S.outer()", {"inner"}}};
  for (const auto& [declaration, entity] : table) {
    const auto witnesses = readWitnesses("// differentiability witness for " + declaration +
                                         "\nsil_differentiability_witness @$s : $T {\n}\n");
    EXPECT_EQ(witnesses.at(0).entity, entity) << declaration;
  }
}

TEST(Crashes, HaveSignaturesWithoutNamesPathsOrAddresses) {
  const std::string dump =
      "Please submit a bug report\nStack dump:\n0.\tProgram arguments: swift-frontend a.swift\n"
      "1.\tWhile running pass #47 SILModuleTransform \"Differentiation\".\n"
      "2.\tWhile processing f\n for 'f(t:)' (at a.swift:3:34)\n";
  const std::vector<std::pair<std::string, std::string>> table{
      {"swift-frontend: /b/lib/SIL/X.cpp:509: CanType swift::Y::get(Type, F<A, B> &) const: "
       "Assertion `tan && \"No tangent?\"' failed.\n" +
           dump,
       "crash: No tangent? in get"},
      {"Assertion failed: (tan && \"No tangent?\"), function get at X.cpp:1807.\n" + dump,
       "crash: No tangent? in get"},
      {"swift-frontend: /b/llvm/ADT/ArrayRef.h:257: const T "
       "&llvm::ArrayRef<Info>::operator[](size_t) "
       "const [T = Info]: Assertion `Index < Length && \"Invalid index!\"' failed.\n" +
           dump,
       "crash: Invalid index! in llvm::ArrayRef<Info>::operator[] during Differentiation"},
      {"SIL verification failed: wrong type of result: a == b\n  $Float\n" + dump,
       "crash: wrong type of result"},
      {"SIL verification failed: vtable entry for #A.f!jvp.SU must be ABI-compatible\n" + dump,
       "crash: vtable entry for"},
      {"Assertion failed: (x && \"Two \" \"parts\"), function f at X.cpp:1.\n" + dump,
       "crash: Two parts in f"},
      {"Begin Error in Function: '$s1f'\nError! Found a leak.\nValue: %3\n" + dump,
       "crash: Error! Found a leak"},
      {"Unhandled coercion\nUNREACHABLE executed at /b/CSApply.cpp:7000!\n" + dump,
       "crash: Unhandled coercion in CSApply.cpp"},
      {"a.swift:1:1: error: bad [id]\nfunc f()\n^\n" + dump + "Stack dump without symbol names\n",
       "crash: no message during Differentiation"},
      {dump + " #0 0x10 llvm::sys::PrintStackTrace(int) (/bin/swift-frontend+0x1)\n"
              " #1 0x20 (/lib/libc.so.6+0x3c050)\n"
              " #2 0x30 swift::inner(int) (/bin/swift-frontend+0x2)\n"
              " #3 0x40 (anonymous namespace)::Pass::run() Pass.cpp:0:0\n",
       "crash: no message from swift::inner from Pass::run"}};
  for (const auto& [output, expected] : table) EXPECT_EQ(signature(readCrash(output)), expected);
  EXPECT_EQ(locationsIn(readCrash(dump).context.at(0)), (std::vector<Location>{{"a.swift", 3}}));
}

TEST(Crashes, KeepTheirSignaturesAcrossReleases) {
  const auto during = [](const std::string& request) {
    return "\nPlease submit a bug report\nStack dump:\n1.\tWhile evaluating request " + request +
           "(source_file \"a.swift\")\n";
  };
  const std::string older = during("TypeCheckSourceFileRequest");
  const std::string newer = during("TypeCheckPrimaryFileRequest");
  const std::string frames = " #0 0x10 swift::inner(int) (/bin/swift-frontend+0x2)\n";
  const std::string lifetime = "SIL memory lifetime failure in @$s1f: memory is not initialized\n";
  const std::vector<std::array<std::string, 3>> table{
      {"\ngetReducedTypeParameter() was called\n with <T>" + older,
       "Abort: function get at G.cpp:461\ngetReducedTypeParameter() was called" + newer + frames,
       "crash: getReducedTypeParameter() was called during TypeCheckPrimaryFileRequest"},
      {lifetime + older, lifetime + "Abort: function reportError at M.cpp:1\nin function:" + newer,
       "crash: SIL memory lifetime failure: memory is not initialized"},
      {"swift-frontend: /b/X.cpp:5: auto swift::f(int)::(anonymous class)::operator()(int) const: "
       "Assertion `a == b' failed." +
           older,
       "Assertion failed: (a == b), function operator() at X.cpp:9." + newer, "crash: a == b"},
      {"swift-frontend: /b/I.cpp:5: V swift::Results::operator[](size_t) const: "
       "Assertion `i < n' failed." +
           older,
       "Assertion failed: (i < n), function operator[] at I.cpp:9." + newer,
       "crash: i < n in operator[] during TypeCheckPrimaryFileRequest"},
      {"munmap_chunk(): invalid pointer" + older,
       "double free or corruption (out)" + newer + frames,
       "crash: heap corruption during TypeCheckPrimaryFileRequest"}};
  for (const auto& [before, after, expected] : table) {
    EXPECT_EQ(signature(readCrash(before)), expected);
    EXPECT_EQ(signature(readCrash(after)), expected);
  }
}

TEST(Crashes, AreNotNamedAfterDumpsOrPlumbing) {
  EXPECT_EQ(signature(readCrash("from->getType() = (struct_type decl=\"m.S\")\n")),
            "crash: dump of from->getType()");
  EXPECT_EQ(signature(readCrash("Invalid bitcast\n  %6 = bitcast ptr %5 to float\n"
                                "<unknown>:0: error: fatal error encountered during compilation\n"
                                "<unknown>:0: note: Broken module found, compilation aborted!\n")),
            "crash: LLVM verifier: Invalid bitcast");
  EXPECT_EQ(signature(readCrash("")), "crash: no message and no stack dump");
  EXPECT_EQ(signature(readCrash(
                "Stack dump:\n"
                " #0 0x550000000010 llvm::sys::PrintStackTrace(int) (/bin/swift-frontend+0x1)\n"
                " #1 0x7f0000000020 __strlen_evex ./string/strlen-evex.S:79:0\n"
                " #2 0x550000000030 swift::TypeBase::isLegalSILType() crtstuff.c:0:0\n"
                " #3 0x550000000040 swift::visit(int) crtstuff.c:0:0\n"
                " #4 0x550000000040 swift::visit(int) crtstuff.c:0:0\n"
                " #5 0x550000000048 Optimizer.o:0:0\n"
                " #6 0x550000000050 swift::emit(int) crtstuff.c:0:0\n")),
            "crash: no message from swift::visit from swift::emit");
  EXPECT_EQ(signature(readCrash("Stack dump:\n"
                                " #0 0x10 $s9Optimizer6WalkerPAAE4step33_D60AC71A crtstuff.c:0:0\n"
                                " #1 0x20 $s9Optimizer5hoist4_D60LLyyF Optimizer.o:0:0\n")),
            "crash: no message from Optimizer.Walker.step from Optimizer.hoist");
  EXPECT_EQ(signature(readCrash("swift-frontend: /b/llvm/Support/Casting.h:578: decltype(auto) "
                                "llvm::cast(From *) [To = swift::A, From = swift::B]: Assertion "
                                "`isa<To>(Val) && \"bad cast\"' failed.\n")),
            "crash: bad cast in llvm::cast<swift::A>");
  EXPECT_EQ(signature(readCrash("SIL verification failed: operand of 'apply' doesn't match\n")),
            "crash: operand of 'apply' doesn't match");
}

TEST(Crashes, HaveOneStackShapeWhereverTheProgramIsLoaded) {
  const auto shape = [](const std::string& top, const std::string& next) {
    return readCrash("Stack dump:\n0  swift-frontend 0x" + top + "\n1  swift-frontend 0x" + next)
        .stackShape;
  };
  EXPECT_EQ(shape("5500", "5400"), shape("7700", "7600"));
  EXPECT_NE(shape("5500", "5400"), shape("5500", "5300"));
}

}  // namespace
}  // namespace wrtcheck::swift
