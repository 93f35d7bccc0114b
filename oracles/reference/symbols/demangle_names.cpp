#include "oracles/reference/symbols/demangler.h"
#include "oracles/reference/symbols/punycode.h"

namespace wrtcheck::symbols {

// Counts what a few bytes expand to, which a tree sees only once it is put together.
void Demangler::spend(std::size_t printedBytes) {
  spent_ += printedBytes;
  if (spent_ > maxPrintedBytes) refuseLongText();
}

std::string_view Demangler::literal() {
  const std::uint64_t length = natural();
  if (length == 0 || length > rest().size()) malformed("an identifier has a wrong length");
  const std::string_view text = rest().substr(0, length);
  at_ += length;
  const auto isAscii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  if (!std::ranges::all_of(text, isAscii) && !encodePunycode(text)) {
    malformed("an identifier is not UTF-8");
  }
  return text;
}

std::string_view Demangler::literalWithWords() {
  const std::string_view text = literal();
  for (std::string_view left = text; !left.empty() && !words_.full();) words_.add(takeWord(left));
  return text;
}

Demangler::Ref Demangler::readIdentifier() {
  if (!accept("0")) return remember(arena_.text(Kind::Identifier, literalWithWords()));
  if (accept("0")) {
    const std::uint64_t length = natural();
    accept("_");
    if (length == 0 || length > rest().size()) malformed("an identifier has a wrong length");
    const auto decoded = decodePunycode(rest().substr(0, length));
    if (!decoded || decoded->empty()) malformed("an identifier has bad punycode");
    at_ += length;
    return remember(arena_.text(Kind::Identifier, *decoded));
  }
  std::string text;
  for (bool lastWord = false; !lastWord;) {
    const char c = peek();
    if (c == '0' && !text.empty()) break;
    if (!isLower(c) && !isUpper(c)) {
      text += literalWithWords();
      continue;
    }
    ++at_;
    lastWord = isUpper(c);
    const std::string_view word = words_.at(static_cast<std::size_t>(c - (lastWord ? 'A' : 'a')));
    if (word.empty()) malformed("an identifier refers to a word that is not there");
    spend(word.size());
    text += word;
  }
  if (!accept("0")) text += literalWithWords();
  return remember(arena_.text(Kind::Identifier, text));
}

// Pushes all but the last copy, which is the operator's result.
void Demangler::pushRepeats(Ref node, std::uint64_t count) {
  if (count <= 1) return;
  if (count > maxRepeatCount) {
    throw SymbolError(Failure::overLimit,
                      "a repeat count is past the limit of " + std::to_string(maxRepeatCount));
  }
  // Each copy takes a character and a separator at least.
  spend(3 * count);
  stack_.insert(stack_.end(), count - 1, node);
}

Demangler::Ref Demangler::readSubstitutions() {
  const auto entry = [this](std::uint64_t position) {
    if (position >= substitutions_.size()) malformed("a substitution refers to nothing");
    return substitutions_[position];
  };
  constexpr std::uint64_t letters = 26;
  while (true) {
    if (accept("_")) return entry(letters);
    const std::uint64_t count = isDigit(peek()) ? natural() : 1;
    if (accept("_")) return entry(letters + count + 1);
    const char c = peek();
    if (!isLower(c) && !isUpper(c)) malformed("a substitution is cut short");
    ++at_;
    const Ref node = entry(static_cast<std::uint64_t>(c - (isUpper(c) ? 'A' : 'a')));
    pushRepeats(node, count);
    if (isUpper(c)) return node;
    stack_.push_back(node);
  }
}

Demangler::Ref Demangler::readStandard() {
  if (accept("g")) {
    const Ref arguments = arena_.make(Kind::TypeList, {popType()});
    return remember(
        arena_.type(arena_.make(Kind::BoundGenericEnum, {standardTypeAt("q").type, arguments})));
  }
  if (peek() == 'o' || peek() == 'C') {
    --at_;
    return arena_.text(Kind::Module, expectOneOf(knownModules, "a module").text);
  }
  const std::uint64_t count = isDigit(peek()) ? natural() : 1;
  const auto [type, length] = standardTypeAt(rest());
  if (type == nullptr) malformed("unknown standard type");
  at_ += length;
  pushRepeats(type, count);
  return type;
}

Demangler::Ref Demangler::readLocalName() {
  if (accept("L")) {
    return arena_.make(Kind::PrivateDeclName,
                       {need(popIf(Kind::Identifier), "a discriminator"), popName()});
  }
  if (accept("l")) {
    return arena_.make(Kind::PrivateDeclName, {need(popIf(Kind::Identifier), "a discriminator")});
  }
  if ((peek() >= 'a' && peek() <= 'j') || (peek() >= 'A' && peek() <= 'J')) {
    unsupported("the name of a related entity");
  }
  return arena_.make(Kind::LocalDeclName, {number(), popName()});
}

Demangler::Ref Demangler::readOperatorName(Kind kind) {
  const std::string_view letters = need(popIf(Kind::Identifier), "an identifier")->text();
  spend(letters.size());
  const auto spelled = decodeOperator(letters);
  if (!spelled) malformed("an operator's name has a letter without a meaning");
  return arena_.text(kind, *spelled);
}

Demangler::Ref Demangler::popModuleIf() {
  const Ref identifier = popIf(Kind::Identifier);
  if (identifier == nullptr) return popIf(Kind::Module);
  spend(identifier->text().size());
  return arena_.text(Kind::Module, identifier->text());
}

Demangler::Ref Demangler::popContext() {
  if (const Ref module = popModuleIf()) return module;
  const Ref type = popIf(Kind::Type);
  if (type == nullptr) return need(popIf(isContext), "a context");
  if (!isContext(type->unwrapped().kind())) refuseOperand("a context");
  return &type->unwrapped();
}

Demangler::Ref Demangler::popProtocol() {
  if (const Ref type = popIf(Kind::Type)) {
    if (!type->unwrapped().is(Kind::Protocol)) refuseOperand("a protocol");
    return type;
  }
  const Ref protocolName = popName();
  return arena_.type(arena_.make(Kind::Protocol, {popContext(), protocolName}));
}

}  // namespace wrtcheck::symbols
