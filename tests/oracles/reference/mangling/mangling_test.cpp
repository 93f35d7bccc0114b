#include "oracles/reference/mangling/mangling.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "model/syntax/parser.h"
#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"
#include "oracles/reference/mangling/discriminator.h"
#include "oracles/reference/mangling/neighbours.h"
#include "oracles/reference/symbols/symbols.h"
#include "oracles/swift/scratch.h"
#include "oracles/swift/text.h"
#include "tests/harness/real_swift.h"

namespace wrtcheck::mangling {
namespace {

const std::string prelude = R"(import _Differentiation
struct S: Differentiable { var w: Float }
class K: Differentiable { var w: Float = 0 }
struct E: Error {}
protocol P { associatedtype A }
struct Box<T> { var value: T }
struct G<T> { struct In<U> {} }
)";

// A type as the result of a function, whose generic parameters it may use.
class Written {
 public:
  explicit Written(const std::string& type, const std::string& generics = "")
      : program_(syntax::parse(prelude + "func f" + generics + "() -> " + type + " {}")),
        lookup_(program_),
        place_(lookup_.globals("f").at(0)),
        type_(signatureOf(place_.decl())->result) {}

  [[nodiscard]] std::string spelled(Spelling spelling) const {
    return mangleType(lookup_, type_, spelling, place_);
  }
  [[nodiscard]] ast::Type canonical() const { return canonicalType(lookup_, type_, place_); }
  [[nodiscard]] ast::Type decoded(const std::string& symbol) const {
    symbols::Arena arena;
    return decodeType(lookup_, symbols::demangle(symbol, arena));
  }

  [[nodiscard]] const ast::Lookup& lookup() const { return lookup_; }

 private:
  ast::Case program_;
  ast::Lookup lookup_;
  ast::DeclRef place_;
  ast::Type type_;
};

struct Listing {
  std::vector<std::string> symbols;
  std::vector<std::string> reasons;

  [[nodiscard]] bool has(const std::string& symbol) const {
    return std::find(symbols.begin(), symbols.end(), symbol) != symbols.end();
  }
};

Listing listingOf(const std::string& source, const std::string& module = "m") {
  ast::Case program = syntax::parse("import _Differentiation\n" + source);
  program.modules.front().name = module;
  const ast::Subject subject(program);
  const CaseSymbols found = symbolsOf(subject, reference::check(subject));
  Listing listing;
  for (const Symbol& symbol : found.symbols) listing.symbols.push_back(symbol.text);
  for (const Omission& omission : found.omissions) listing.reasons.push_back(omission.reason);
  return listing;
}

TEST(MangleType, SpellsAndDecodesEachForm) {
  const std::vector<std::pair<std::string, std::string>> table{
      {"@differentiable(reverse) (Float, inout @noDerivative Float) -> Float", "S2f_SfYkztYjrc"},
      {"@convention(thin) @differentiable(reverse) (Float) -> Float", "S2fYjrXf"},
      {"@differentiable(reverse) @MainActor @Sendable (Float, @noDerivative Int) async throws(E) "
       "-> sending Float",
       "S2f_SiYktYaYb1m1EVYKYjrScMYcYTc"},
      {"(Int...) -> Int", "S2id_tc"},
      {"(()) -> ()", "yyt_tc"},
      {"() throws(Never) -> ()", "yyc"},
      {"() throws(any Error) -> ()", "yyKc"},
      {"(() -> (), @escaping () -> (), @autoclosure () -> Int) -> ()", "yyyXE_yycSiyXKtc"},
      {"Float.TangentVector", "Sf"},
      {"S.TangentVector", "1m1SV13TangentVectorV"},
      {"G<Int>.In<Float>", "1m1GV2InVySi_SfG"},
      {"Array<Float>.TangentVector", "Sa16_DifferentiationAA14DifferentiableRzlE0B4ViewVySf_G"},
      {"Optional<Float>.TangentVector",
       "Sq16_DifferentiationAA14DifferentiableRzlE13TangentVectorVySf_G"},
      {"(Any, AnyObject, Any.Type, (any P).Type)", "yp_yXlypXp1m1P_pmt"},
      {"any Differentiable & Hashable & Equatable", "SH_16_Differentiation14Differentiablep"},
  };
  for (const auto& [source, bare] : table) {
    const Written type(source);
    const std::string symbol = "$s" + bare + "D";
    EXPECT_EQ(type.spelled(Spelling::Symbol), symbol) << source;
    EXPECT_EQ(syntax::print(type.decoded(symbol)), syntax::print(type.canonical())) << source;
  }
}

TEST(MangleType, NamesTheProtocolOfAMemberOnlyWhereItMust) {
  const std::string full = "$s13TangentVector16_Differentiation14DifferentiablePQzD";
  const Written plain("T.TangentVector.TangentVector", "<T: Differentiable>");
  EXPECT_EQ(plain.spelled(Spelling::Symbol), "$s13TangentVectorQzD");
  EXPECT_EQ(plain.spelled(Spelling::Debug), full);
  EXPECT_EQ(Written("T.TangentVector", "<T: Differentiable & Equatable>").spelled(Spelling::Symbol),
            full);
}

TEST(MangleType, LowersToSil) {
  const std::vector<std::pair<std::string, std::string>> table{
      {"@differentiable(reverse) (Float, @noDerivative Int) -> Float", "$sSfSiSfIergyywd_D"},
      {"@differentiable(reverse) (T, @noDerivative Int) -> sending T", "$sxSixIergTnywr_D"},
      {"@convention(c) @differentiable(reverse) (Float) -> Float", "$sS2fIertCyd_D"},
      {"(Float.Type?, (Float.Type, Int)?, inout Float.Type) -> Float.Type",
       "$sSfXMtSgSfXMt_SitSgSfXMtSfXMtIegyyld_D"},
  };
  for (const auto& [source, symbol] : table) {
    EXPECT_EQ(Written(source, "<T: Differentiable>").spelled(Spelling::Lowered), symbol) << source;
  }
  EXPECT_THROW((void)Written("(SIMD16<Double>) -> ()").spelled(Spelling::Lowered),
               reference::Undecidable);
  EXPECT_THROW((void)Written("(Box<T>) -> ()", "<T: K>").spelled(Spelling::Lowered),
               reference::Undecidable);
}

TEST(MangleType, GivesTheRuntimeItsOwnNames) {
  EXPECT_EQ(Written("Array<Float>.TangentVector").spelled(Spelling::Runtime),
            "Sa16_DifferentiationE18DifferentiableViewVySf_G");
  EXPECT_EQ(Written("any Equatable & Sendable").spelled(Spelling::Runtime), "SQ_p");
  const Written flagged("(inout (Int, Int)) -> Int");
  EXPECT_EQ(flagged.spelled(Spelling::Runtime), "S2i_Sitzc");
  EXPECT_EQ(flagged.spelled(Spelling::Symbol), "$sS2i_Sitz_tcD");
}

TEST(DecodeType, RefusesWhatItCannotSee) {
  for (const char* symbol : {"$s1m7UnknownVD", "$s5Other1SVD", "$sS2fYjdcD", "$s1m1fyyF"}) {
    EXPECT_THROW((void)Written("Int").decoded(symbol), reference::Undecidable) << symbol;
  }
}

TEST(Neighbours, CollideOnlyInOwnership) {
  const Written type("@differentiable(reverse) (borrowing K, consuming @noDerivative K) -> Float");
  std::set<std::pair<std::string_view, std::string_view>> collisions;
  for (const Neighbour& other : neighboursOf(type.canonical())) {
    EXPECT_NE(other.type, type.canonical());
    if (mangleType(type.lookup(), other.type, Spelling::Symbol) == type.spelled(Spelling::Symbol)) {
      collisions.emplace(other.from, other.to);
    }
  }
  EXPECT_EQ(collisions, (decltype(collisions){{"borrowing", ""}, {"consuming", "__owned"}}));
  EXPECT_EQ(syntax::print(withoutAspect(type.canonical(), "differentiability")),
            "(borrowing K, consuming K) -> Float");
}

TEST(Discriminator, IsADigestOfModuleAndFileName) {
  EXPECT_EQ(privateDiscriminator("m", "Sources/a.swift"), "_80DABA5F78B16B80694BE7C4904C3242");
  // From the test suite of RFC 1321, and longer than a block.
  std::string digits;
  for (int i = 0; i < 8; ++i) digits += "1234567890";
  EXPECT_EQ(privateDiscriminator(digits, ""), "_57EDF4A22BE3C955AC49DA2E2107B67A");
}

TEST(SymbolsOf, ReportsWhatIsOutsideTheSubset) {
  const std::vector<std::pair<std::string, std::string>> table{
      {"func f(_ x: Tensor<Float>) {}", "'Tensor'"},
      {"@_silgen_name(\"g\") func f() {}", "@_silgen_name"},
      {"var p { 1 }", "not written"},
      {"func f() -> [some Equatable] { [1] }", "opaque"},
      {"extension Int: Error {}\nfunc f(_ x: Result<Float, Int>) {}", "retroactive"},
  };
  for (const auto& [source, cause] : table) {
    const Listing listing = listingOf(source);
    EXPECT_EQ(listing.symbols, std::vector<std::string>{}) << source;
    ASSERT_EQ(listing.reasons.size(), 1) << source;
    EXPECT_TRUE(swift::mentions(listing.reasons[0], cause)) << listing.reasons[0];
  }
  const Listing captures = listingOf(
      "func o(_ x: Float) { @differentiable(reverse) func c(_ y: Float) -> Float { x * y } }");
  EXPECT_EQ(captures.symbols, (std::vector<std::string>{"$s1m1oyySfF", "$s1m1oyySfF1cL_yS2fF"}));
  EXPECT_EQ(captures.reasons.size(), 1);
}

// What only a body, a dispatch table or the compiler itself declares.
bool isUnlisted(const symbols::Node& node) {
  using symbols::Kind;
  constexpr std::array kinds{Kind::DispatchThunk, Kind::MethodDescriptor, Kind::ExplicitClosure,
                             Kind::ReabstractionThunkHelper, Kind::PrivateDeclName};
  return std::find(kinds.begin(), kinds.end(), node.kind()) != kinds.end() ||
         (node.is(Kind::Allocator) && node.find(Kind::LabelList) == nullptr) ||
         std::any_of(node.children().begin(), node.children().end(),
                     [](const symbols::Node* child) { return isUnlisted(*child); });
}

TEST(SymbolsOf, GivesTheRecordedSymbols) {
  std::ifstream file(WRTCHECK_SOURCE_DIR "/corpus/examples/mangling.jsonl");
  int matched = 0;
  for (std::string line; std::getline(file, line);) {
    const auto entry = nlohmann::json::parse(line);
    if (!entry.contains("decl")) continue;
    const std::string symbol = entry.at("mangled");
    const std::string decl = entry.at("decl");
    const Listing listing = listingOf(entry.value("prelude", "") + "\n" + decl, entry.at("module"));
    if (listing.has(symbol) || listing.has(symbol.substr(2))) {
      ++matched;
      continue;
    }
    symbols::Arena arena;
    const symbols::Node& root = symbols::demangle(symbol, arena);
    EXPECT_TRUE(!listing.reasons.empty() || isUnlisted(root) ||
                root[0].is(symbols::Kind::AutoDiffSubsetParametersThunk))
        << symbol << " of " << decl;
  }
  EXPECT_GE(matched, 218);
}

const std::string everyKindOfSymbol = R"(
func stub<R>() -> R { fatalError() }
struct Größe: Differentiable {
  var w: Float
  @differentiable(reverse) private func hidden(_ x: Float) -> Float { x }
  @differentiable(reverse) init?(q: Float) { nil }
  private init(z: Int) { w = 0 }
  @differentiable(reverse)
  subscript<T: Differentiable>(x x: T, y: Float) -> T { get { stub() } set {} }
  @differentiable(reverse) static func + (a: Größe, b: Größe) -> Größe { a }
  func g<T>(_ x: T) -> T { x }
  @derivative(of: g) func vjp<T: Differentiable>(_ x: T)
    -> (value: T, pullback: (T.TangentVector) -> (TangentVector, T.TangentVector)) { stub() }
  mutating func step(_ x: Double) {}
  @derivative(of: step) mutating func jvp(_ x: Double)
    -> (value: (), differential: (inout TangentVector, Double) -> ()) { stub() }
}
class VectorLab {
  init(a: borrowing VectorLab, b: consuming VectorLab, c: (consuming VectorLab) -> ()) {}
  func labVector() -> Self? { self }
  @differentiable(reverse) func m(_ a: (Int, Int), _ x: Float) -> Float { x }
}
func outer<T: Equatable>(_ t: T) {
  @differentiable(reverse) func f(_ x: Float) -> Float { stub() }
  func f<U>(y: U) {}
}
func opaque(_ x: some Differentiable) -> some Differentiable { x }
func pack<each T: Differentiable>(x: repeat each T, y: Double) {}
func chain<Z: Collection, B: Collection, A: Collection>(_: Z, _: B, _: A)
  where A.Element == Z.Element, A.Element == B.Element, B.Element: Hashable & Equatable {}
extension Array where Element == Float { @differentiable(reverse) func f(_ x: Float) -> Float { x } }
func own<T: BinaryFloatingPoint & Differentiable>(_: T) where T.TangentVector == T {}
func scalar<T: SIMDScalar & Hashable & Codable>(_: SIMD4<T>) {}
struct Holder { var stored: (sending VectorLab, (sending VectorLab) -> ()) -> sending VectorLab }
protocol Bound: AnyObject {}
func existentials(_: any Bound & AnyObject, _: Any.Type.Type, _: any VectorLab & Bound & AnyObject) {}
func repack<each T>(_: repeat each T) -> (repeat each T) { fatalError() }
infix operator ∘
func ∘ (a: Int, b: Int) {}
extension Set { func f<T: AnyObject & Codable>(_: T) {} }
@differentiable(reverse) func three(_ x: Float, _ y: Double, _ z: [Float]) -> Float { x }
func use() -> @differentiable(reverse) (Float, @noDerivative Double, [Float]) -> Float { three }
)";

class SymbolsOnSwift : public testing::RealSwift {};

TEST_F(SymbolsOnSwift, AreAllInTheCompilersOutput) {
  const swift::ScratchFolder scratch;
  scratch.write("case.swift", "import _Differentiation\n" + everyKindOfSymbol);
  std::string output;
  // SIL has what is later inlined or dropped, and only IR names the witnesses.
  for (const char* stage : {"-emit-sil", "-emit-ir"}) {
    const swift::ProcessResult result =
        swift::runProcess({folder / "swift-frontend",
                           {stage, "-module-name", "m", "case.swift"},
                           scratch.path(),
                           {},
                           {.time = testing::patience}},
                          stop);
    ASSERT_EQ(result.code, 0) << result.err;
    output += result.out;
  }
  const Listing listing = listingOf(everyKindOfSymbol);
  EXPECT_EQ(listing.reasons, std::vector<std::string>{});
  EXPECT_GE(listing.symbols.size(), 70);
  for (const std::string& symbol : listing.symbols) {
    EXPECT_TRUE(swift::mentions(output, "@" + symbol + " ") ||
                swift::mentions(output, "@\"" + symbol + "\""))
        << symbol;
  }
}

}  // namespace
}  // namespace wrtcheck::mangling
