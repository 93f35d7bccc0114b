#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace wrtcheck::gradcheck {

// A Swift type, as a driver finds it in its metadata.
struct Shape {
  enum class Kind : std::uint8_t {
    Opaque,
    Real,
    Integer,
    Boolean,
    String,
    Struct,
    Tuple,
    Class,
    Lanes,
    Enum,
    Optional,
    Array,
    Dictionary,  // Its elements are tuples of a key and a value.
    Function,    // One that the driver supplies.
  };
  // A field, the payload of a case, or the element.
  struct Part {
    std::string name;
    const Shape* shape;
  };

  Kind kind = Kind::Opaque;
  std::string name{};
  std::size_t bytes = 0;
  std::vector<Part> parts{};

  [[nodiscard]] bool isAggregate() const { return kind >= Kind::Struct && kind <= Kind::Lanes; }
  [[nodiscard]] bool isContainer() const {
    return kind >= Kind::Optional && kind <= Kind::Dictionary;
  }
  // Without its module, its outer types and its generic arguments.
  [[nodiscard]] std::string ownName() const;
  // The tangent of an array or an optional, which is a struct around one.
  [[nodiscard]] bool isTangentWrapper() const;
};

struct Value {
  const Shape* shape = nullptr;
  double number = 0;  // Of an enum, its case.
  std::string text{};
  std::vector<Value> items{};
};
using Values = std::vector<Value>;

// A floating-point number inside a value. Its path is the same in the value's tangent.
struct Leaf {
  std::string path;    // `.layers[1].bias`
  std::string access;  // The same in Swift.
  Value* value;
};
[[nodiscard]] std::vector<Leaf> leavesOf(Value& value);
// Appends the numbers of the leaves.
void flatten(const Value& value, std::vector<double>& numbers);

// Zero, with as many elements as `like` has.
[[nodiscard]] Value zeroTangent(const Shape& tangent, const Value& like);

// Whether a value can be made, if only an empty one. Otherwise `obstacle` is the type at fault.
[[nodiscard]] bool canMake(const Shape& shape, const Shape** obstacle = nullptr, int depth = 0);

// The driver reads and writes nothing but doubles.
using Words = std::vector<double>;

class WordReader {
 public:
  explicit WordReader(std::span<const double> words) : words_(words) {}

  [[nodiscard]] bool atEnd() const { return words_.empty(); }
  // These throw std::runtime_error if the words run out.
  double number();
  std::size_t count();
  std::string text();
  std::span<const double> counted();
  Value value(const Shape& shape);
  Values values(const std::vector<const Shape*>& shapes);

 private:
  std::span<const double> words_;
};

void encode(const Value& value, Words& words);
void encode(const Values& values, Words& words);

// The shortest text that gives the same number in its type.
[[nodiscard]] std::string numberText(const Value& value);

}  // namespace wrtcheck::gradcheck
