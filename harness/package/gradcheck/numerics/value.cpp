#include "harness/package/gradcheck/numerics/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace wrtcheck::gradcheck {
namespace {

using Kind = Shape::Kind;

constexpr int deepestValue = 24;

// The storage of a wrapped property has an underscore.
std::string fieldName(const std::string& name) {
  return name.substr(name.starts_with('_') ? 1 : 0);
}

void addLeaves(Value& value, const std::string& path, const std::string& access,
               std::vector<Leaf>& leaves) {
  const Shape& shape = *value.shape;
  if (shape.kind == Kind::Real) leaves.push_back({path, access, &value});
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    Value* item = &value.items[i];
    std::string step = fmt::format("[{}]", i);
    std::string code;
    if (shape.isTangentWrapper()) {
      step.clear();
      code = "." + fieldName(shape.parts[0].name);
    } else if (shape.kind == Kind::Optional) {
      step.clear();
      code = "!";
    } else if (shape.kind == Kind::Enum) {
      step = "." + shape.parts[static_cast<std::size_t>(value.number)].name;
    } else if (shape.kind == Kind::Dictionary) {
      const Value& key = item->items[0];
      step = key.shape->kind == Kind::String ? fmt::format("[\"{}\"]", key.text)
             : key.shape->kind == Kind::Enum
                 ? fmt::format("[.{}]", key.shape->parts[static_cast<std::size_t>(key.number)].name)
                 : fmt::format("[{}]", key.number);
      code = step + "!";
      item = &item->items[1];
    } else if (shape.isAggregate() && shape.kind != Kind::Lanes) {
      step =
          "." + (shape.parts[i].name.empty() ? std::to_string(i) : fieldName(shape.parts[i].name));
    }
    addLeaves(*item, path + step, access + (code.empty() ? step : code), leaves);
  }
}

const Value* firstOfKind(const Value& value, Kind kind) {
  if (value.shape->kind == kind) return &value;
  for (const Value& item : value.items) {
    if (const Value* found = firstOfKind(item, kind)) return found;
  }
  return nullptr;
}

// A custom tangent's fields need not be named as those of its value.
const Value& fieldLike(const Value& like, const std::string& name) {
  for (std::size_t i = 0; like.shape->isAggregate() && i < like.items.size(); ++i) {
    if (!name.empty() && fieldName(like.shape->parts[i].name) == fieldName(name))
      return like.items[i];
  }
  return like;
}

}  // namespace

std::string Shape::ownName() const {
  std::string own;
  int depth = 0;
  for (const char each : name) {
    if (each == '<') ++depth;
    if (depth == 0) own += each;
    if (depth == 0 && each == '.') own.clear();
    if (each == '>') --depth;
  }
  return own;
}

bool Shape::isTangentWrapper() const {
  if (kind != Kind::Struct || parts.size() != 1) return false;
  return (parts[0].name == "_base" && name.ends_with("DifferentiableView")) ||
         (parts[0].shape->kind == Kind::Optional && name.ends_with(">.TangentVector") &&
          name.find("Swift.Optional<") == name.find("Swift."));
}

std::vector<Leaf> leavesOf(Value& value) {
  std::vector<Leaf> leaves;
  addLeaves(value, "", "", leaves);
  return leaves;
}

void flatten(const Value& value, std::vector<double>& numbers) {
  if (value.shape->kind == Kind::Real) numbers.push_back(value.number);
  for (const Value& item : value.items)
    flatten(value.shape->kind == Kind::Dictionary ? item.items[1] : item, numbers);
}

Value zeroTangent(const Shape& tangent, const Value& like) {
  Value zero{&tangent};
  if (tangent.isAggregate()) {
    for (const Shape::Part& part : tangent.parts)
      zero.items.push_back(zeroTangent(*part.shape, fieldLike(like, part.name)));
  } else if (tangent.kind == Kind::Enum) {
    zero.items.push_back(zeroTangent(*tangent.parts.at(0).shape, like));
  } else if (const Value* model =
                 tangent.isContainer() ? firstOfKind(like, tangent.kind) : nullptr) {
    for (const Value& item : model->items) {
      zero.items.push_back(zeroTangent(*tangent.parts[0].shape, item));
      if (tangent.kind == Kind::Dictionary) zero.items.back().items[0] = item.items[0];
    }
  }
  return zero;
}

bool canMake(const Shape& shape, const Shape** obstacle, int depth) {
  const auto isFine = [&](const Shape::Part& part) {
    // Elsewhere a function is stored in a generic form, which the driver does not have.
    const bool isPlainField = shape.isAggregate() && shape.kind != Kind::Tuple &&
                              shape.name.find('<') == std::string::npos;
    return (part.shape->kind == Kind::Function && isPlainField) ||
           canMake(*part.shape, obstacle, depth + 1);
  };
  if (shape.kind == Kind::Opaque || shape.kind == Kind::Function || depth > deepestValue) {
    if (obstacle != nullptr) *obstacle = &shape;
    return false;
  }
  if (shape.kind == Kind::Enum)
    return std::any_of(shape.parts.rbegin(), shape.parts.rend(), isFine);
  return !shape.isAggregate() || std::all_of(shape.parts.begin(), shape.parts.end(), isFine);
}

double WordReader::number() {
  if (words_.empty()) throw std::runtime_error("the driver's answer is cut short");
  const double first = words_.front();
  words_ = words_.subspan(1);
  return first;
}

std::size_t WordReader::count() {
  constexpr double largest = 1e9;
  const double value = number();
  if (!(value >= 0 && value < largest)) throw std::runtime_error("the driver's answer is garbled");
  return static_cast<std::size_t>(value);
}

std::span<const double> WordReader::counted() {
  const std::size_t length = count();
  if (length > words_.size()) throw std::runtime_error("the driver's answer is cut short");
  const std::span<const double> part = words_.first(length);
  words_ = words_.subspan(length);
  return part;
}

std::string WordReader::text() {
  std::string result;
  for (const double byte : counted()) result += static_cast<char>(static_cast<int>(byte));
  return result;
}

Value WordReader::value(const Shape& shape) {
  Value result{&shape};
  if (shape.kind == Kind::String) {
    result.text = text();
  } else if (shape.isAggregate()) {
    for (const Shape::Part& part : shape.parts) result.items.push_back(value(*part.shape));
  } else if (shape.isContainer()) {
    for (std::size_t left = count(); left > 0; --left)
      result.items.push_back(value(*shape.parts[0].shape));
  } else if (shape.kind == Kind::Enum) {
    const std::size_t tag = count();
    result.number = static_cast<double>(tag);
    result.items.push_back(value(*shape.parts.at(tag).shape));
  } else if (shape.kind != Kind::Opaque && shape.kind != Kind::Function) {
    result.number = number();
  }
  return result;
}

Values WordReader::values(const std::vector<const Shape*>& shapes) {
  Values all;
  all.reserve(shapes.size());
  for (const Shape* shape : shapes) all.push_back(value(*shape));
  return all;
}

void encode(const Value& value, Words& words) {
  const Shape& shape = *value.shape;
  if (shape.kind == Kind::String) {
    words.push_back(static_cast<double>(value.text.size()));
    for (const unsigned char byte : value.text) words.push_back(byte);
  } else if (shape.isContainer()) {
    words.push_back(static_cast<double>(value.items.size()));
  } else if (!shape.isAggregate() && shape.kind != Kind::Opaque && shape.kind != Kind::Function) {
    words.push_back(value.number);
  }
  encode(value.items, words);
}

void encode(const Values& values, Words& words) {
  for (const Value& value : values) encode(value, words);
}

std::string numberText(const Value& value) {
  if (value.shape->kind == Kind::Integer) return fmt::format("{:.0f}", value.number);
  if (value.shape->bytes <= sizeof(float))
    return fmt::format("{}", static_cast<float>(value.number));
  return fmt::format("{}", value.number);
}

}  // namespace wrtcheck::gradcheck
