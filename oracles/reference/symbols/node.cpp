#include "oracles/reference/symbols/node.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <string>

#include "oracles/reference/symbols/error.h"

namespace wrtcheck::symbols {
namespace {

constexpr std::string_view kindNames[] = {
#define WRTCHECK_KIND(name) #name,
#include "oracles/reference/symbols/kinds.def"
#undef WRTCHECK_KIND
};

// These only hold the parts of another node, and so are not a level of nesting.
constexpr auto isHolder = [] {
  std::array<bool, kindCount> table{};
  for (const Kind kind : {Kind::Global, Kind::TypeMangling, Kind::Type, Kind::TypeList,
                          Kind::TupleElement, Kind::ArgumentTuple, Kind::ReturnType,
                          Kind::ImplParameter, Kind::ImplResult, Kind::ImplErrorResult}) {
    table[static_cast<std::size_t>(kind)] = true;
  }
  return table;
}();

[[noreturn]] void refuseDeepNesting() {
  throw SymbolError(Failure::overLimit,
                    "nesting is past the limit of " + std::to_string(maxNesting));
}

constexpr std::uint32_t mixHash(std::uint32_t hash, std::uint32_t value) {
  return (std::rotl(hash, 5) ^ value) * 0x9E3779B1U;
}

}  // namespace

static_assert(std::size(kindNames) == kindCount);

void refuseLongSymbol() {
  throw SymbolError(Failure::overLimit, "the symbol is past the limit of " +
                                            std::to_string(maxSymbolBytes >> 10) + " KiB");
}

void refuseLongText() {
  throw SymbolError(Failure::overLimit, "the printed symbol is past the limit of " +
                                            std::to_string(maxPrintedBytes >> 20) + " MiB");
}

std::string_view name(Kind kind) { return kindNames[static_cast<std::size_t>(kind)]; }

const Node* Node::find(Kind kind) const {
  for (const Node* child : children()) {
    if (child->is(kind)) return child;
  }
  return nullptr;
}

void Node::refuseMissingChild() const {
  throw SymbolError(Failure::malformed, "a " + std::string(name(kind_)) + " node lacks a child");
}

bool operator==(const Node& a, const Node& b) {
  if (&a == &b) return true;
  return a.kind_ == b.kind_ && a.payload_ == b.payload_ && a.hash_ == b.hash_ &&
         a.index() == b.index() && a.text() == b.text() &&
         std::ranges::equal(a.children(), b.children(),
                            [](const Node* x, const Node* y) { return *x == *y; });
}

void* Arena::allocate(std::size_t bytes) {
  bytes = (bytes + alignof(Node) - 1) & ~(alignof(Node) - 1);
  if (used_ + bytes > blockSize_) grow(bytes);
  void* memory = blocks_.back().get() + used_;
  used_ += bytes;
  return memory;
}

void Arena::grow(std::size_t bytes) {
  constexpr std::size_t firstBlock = 4096;
  blockSize_ = std::max({bytes, firstBlock, 2 * blockSize_});
  blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(blockSize_));
  used_ = 0;
}

void Arena::clear() {
  if (blocks_.size() > 1) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  used_ = 0;
}

const Node* Arena::make(Kind kind, Children children) {
  auto* node =
      new (allocate(sizeof(Node) + children.size_bytes())) Node(kind, Node::Payload::children);
  auto* slots = reinterpret_cast<const Node**>(node + 1);
  const std::size_t own = isHolder[static_cast<std::size_t>(kind)] ? 0 : 1;
  std::size_t count = 0;
  std::size_t nesting = 0;
  std::size_t weight = own;
  auto hash = static_cast<std::uint32_t>(kind);
  for (const Node* child : children) {
    if (child == nullptr) continue;
    slots[count++] = child;
    nesting = std::max(nesting, child->nesting_ + own);
    weight += child->weight_;
    hash = mixHash(hash, child->hash_);
  }
  if (nesting > maxNesting) refuseDeepNesting();
  if (weight > maxPrintedBytes) refuseLongText();
  node->children_ = slots;
  node->hash_ = hash;
  node->size_ = static_cast<std::uint32_t>(count);
  node->nesting_ = static_cast<std::uint16_t>(nesting);
  node->weight_ = static_cast<std::uint32_t>(weight);
  return node;
}

const Node* Arena::text(Kind kind, std::string_view text) {
  if (text.size() > maxPrintedBytes) refuseLongText();
  auto* node = new (allocate(sizeof(Node) + text.size())) Node(kind, Node::Payload::text);
  auto* bytes = reinterpret_cast<char*>(node + 1);
  std::ranges::copy(text, bytes);
  node->text_ = bytes;
  node->hash_ = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
  node->size_ = node->weight_ = static_cast<std::uint32_t>(text.size());
  return node;
}

const Node* Arena::index(Kind kind, std::uint64_t index) {
  auto* node = new (allocate(sizeof(Node))) Node(kind, Node::Payload::index);
  node->index_ = index;
  node->hash_ = mixHash(1, static_cast<std::uint32_t>(index));
  node->weight_ = 0;
  return node;
}

}  // namespace wrtcheck::symbols
