// Builds values from numbers, and turns them into numbers again. It goes by type metadata, so private
// fields and initializers are no obstacle. numerics/value.cpp is the other end.

@_silgen_name("dlsym") func cSymbol(_: Int, _: UnsafePointer<CChar>) -> Raw
@_silgen_name("swift_reflectionMirror_recursiveCount") func fieldCount(_: Any.Type) -> Int
@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
func fieldOffset(_: Any.Type, _: Int) -> Int
@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
func fieldType(_: Any.Type, _: Int, _: Raw) -> Any.Type

typealias Raw = UnsafeMutableRawPointer

// Nothing is freed: a driver lives for a moment.
func allocate(_ size: Int) -> Raw {
  let memory = Raw.allocate(byteCount: size + 1, alignment: 64)
  memory.initializeMemory(as: UInt8.self, repeating: 0, count: size)
  return memory
}
func store<T>(_ value: T, _ place: Raw) { place.assumingMemoryBound(to: T.self).initialize(to: value) }

var input = allocate(0).assumingMemoryBound(to: Double.self)
var output = Raw.allocate(byteCount: 1 << 26, alignment: 8).assumingMemoryBound(to: Double.self)
var written = 0
func next() -> Double { input += 1; return input[-1] }
func nextInt() -> Int { Int(next()) }
func put(_ number: Double) { precondition(written < 1 << 23); output[written] = number; written += 1 }
func put(count: Int) { put(Double(count)) }
func put(text: String) { put(count: text.utf8.count); for byte in text.utf8 { put(count: Int(byte)) } }
func counted(_ body: () -> Void) {
  let start = written
  put(0)
  body()
  output[start] = Double(written - start - 1)
}
func times(_ count: Int, _ body: () -> Void) { var left = count; while left > 0 { body(); left -= 1 } }

protocol Container {
  static var element: Any.Type { get }
  static func build(_ element: Layout, _ place: Raw)
  static func write(_ element: Layout, _ place: Raw)
}
func elements<T>(_ layout: Layout) -> [T] {
  var all: [T] = []
  times(nextInt()) { all.append(layout.make().get()) }
  return all
}
func writeAll<T>(_ all: [T], _ layout: Layout) {
  put(count: all.count)
  for var each in all { withUnsafeMutablePointer(to: &each) { layout.write(Raw($0)) } }
}
extension Array: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(elements(element) as Self, place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(place.load(as: Self.self), element) }
}
extension ContiguousArray: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(Self(elements(element) as [Element]), place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(Array(place.load(as: Self.self)), element) }
}
extension ArraySlice: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(Self(elements(element) as [Element]), place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(Array(place.load(as: Self.self)), element) }
}
extension Set: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) { store(Self(elements(element) as [Element]), place) }
  static func write(_ element: Layout, _ place: Raw) { writeAll(Array(place.load(as: Self.self)), element) }
}
extension Optional: Container {
  static var element: Any.Type { Wrapped.self }
  static func build(_ element: Layout, _ place: Raw) { store((elements(element) as [Wrapped]).first, place) }
  static func write(_ element: Layout, _ place: Raw) {
    if let value = place.load(as: Self.self) { writeAll([value], element) } else { put(0) }
  }
}
extension Dictionary: Container {
  static var element: Any.Type { Element.self }
  static func build(_ element: Layout, _ place: Raw) {
    var all = Self()
    for each in elements(element) as [Element] { all[each.key] = each.value }
    store(all, place)
  }
  static func write(_ element: Layout, _ place: Raw) {
    writeAll(place.load(as: Self.self).sorted { "\($0.key)" < "\($1.key)" }, element)
  }
}

// A function has the representation of a stored property only inside a struct.
struct PlainDouble { var function: (Double) -> Double = { $0 * $0 * 0.25 + $0 } }
struct PlainFloat { var function: (Float) -> Float = { $0 * $0 * 0.25 + $0 } }
struct SmoothDouble { var function: @differentiable(reverse) (Double) -> Double = { $0 * $0 * 0.25 + $0 } }
struct SmoothFloat { var function: @differentiable(reverse) (Float) -> Float = { $0 * $0 * 0.25 + $0 } }

var layouts: [ObjectIdentifier: Layout] = [:]
func layout(_ type: Any.Type) -> Layout { layouts[ObjectIdentifier(type)] ?? Layout(type) }

final class Layout {
  // As Shape::Kind.
  enum Kind: Int {
    case opaque, real, integer, boolean, string, structure, tuple, object, lanes, enumeration
    case optional, array, dictionary, function
  }
  struct Part { var name: String, layout: Layout, offset: Int }

  let type: Any.Type
  let metadata: Raw
  let size: Int
  var kind = Kind.opaque
  var parts: [Part] = []
  var build: (Raw) -> Void = { _ in }
  var write: (Raw) -> Void = { _ in }

  init(_ type: Any.Type) {
    self.type = type
    metadata = unsafeBitCast(type, to: Raw.self)
    size = (metadata - 8).load(as: Raw.self).load(fromByteOffset: 64, as: Int.self)
    layouts[ObjectIdentifier(type)] = self
    let form = metadata.load(as: Int.self)
    if type == Double.self {
      kind = .real
      build = { $0.storeBytes(of: next(), as: Double.self) }
      write = { put($0.load(as: Double.self)) }
    } else if type == Bool.self {
      kind = .boolean
      build = { store(next() != 0, $0) }
      write = { put($0.load(as: Bool.self) ? 1 : 0) }
    } else if type == String.self {
      kind = .string
      build = {
        var bytes: [UInt8] = []
        times(nextInt()) { bytes.append(UInt8(nextInt())) }
        store(String(decoding: bytes, as: UTF8.self), $0)
      }
      write = { put(text: $0.load(as: String.self)) }
    } else if type == Float.self {
      kind = .real
      build = { $0.storeBytes(of: Float(next()), as: Float.self) }
      write = { put(Double($0.load(as: Float.self))) }
    } else if size != 8, let real = type as? any BinaryFloatingPoint.Type {
      become(real: real)
    } else if let integer = type as? any FixedWidthInteger.Type {
      become(integer: integer)
    } else if let vector = type as? any SIMD.Type {
      become(vector: vector)
    } else if let container = type as? any Container.Type {
      let element = layout(container.element)
      kind = form == 0x202 ? .optional : "\(type)".hasPrefix("Dictionary<") ? .dictionary : .array
      parts = [Part(name: "", layout: element, offset: 0)]
      build = { container.build(element, $0) }
      write = { container.write(element, $0) }
    } else if form == 0x201 {
      becomeEnumeration()
    } else if form == 0x302 {
      become(like: PlainDouble()); become(like: PlainFloat())
      become(like: SmoothDouble()); become(like: SmoothFloat())
    } else if form == 0 || form == 0x200 || form == 0x301, layouts.count < 10_000 {
      becomeAggregate(form == 0 ? .object : form == 0x200 ? .structure : .tuple)
    }
  }

  func become<T: BinaryFloatingPoint>(real: T.Type) {
    kind = .real
    build = { store(T(next()), $0) }
    write = { put(Double($0.load(as: T.self))) }
  }
  func become<T: FixedWidthInteger>(integer: T.Type) {
    kind = .integer
    build = { store(T(clamping: nextInt()), $0) }
    write = { put(Double($0.load(as: T.self))) }
  }
  func become<T: SIMD>(vector: T.Type) {
    let lane = layout(T.Scalar.self)
    times(T.scalarCount) { parts.append(Part(name: "", layout: lane, offset: parts.count * lane.size)) }
    useParts(.lanes)
  }
  func become<T>(like holder: T) {
    if fieldType(T.self, 0, allocate(32)) != type { return }
    kind = .function
    build = { store(holder, $0) }
  }
  func useParts(_ kind: Kind) {
    self.kind = kind
    let all = parts
    build = { var i = 0; while i < all.count { all[i].layout.build($0 + all[i].offset); i += 1 } }
    write = { var i = 0; while i < all.count { all[i].layout.write($0 + all[i].offset); i += 1 } }
  }

  func becomeAggregate(_ kind: Kind) {
    var end = 16
    for index in 0..<fieldCount(type) {
      let about = allocate(32)
      let field = layout(fieldType(type, index, about))
      let offset = fieldOffset(type, index)
      let name = about.load(as: UnsafePointer<CChar>?.self).map { String(cString: $0) } ?? ""
      end = max(end, offset + field.size)
      // A weak reference stays zero, which is nil.
      if about.load(fromByteOffset: 16, as: Bool.self) || kind == .tuple {
        parts.append(Part(name: name, layout: field, offset: offset))
      }
    }
    if kind == .structure && parts.isEmpty && size > 0 { return }
    useParts(kind)
    if kind != .object { return }
    typealias Allocator = @convention(c) (Raw, Int, Int) -> Raw
    let allocator = unsafeBitCast(cSymbol(0, "swift_allocObject"), to: Allocator.self)
    let (fill, read, metadata, size) = (build, write, metadata, end)
    build = {
      let object = allocator(metadata, size, 63)
      (object + 16).initializeMemory(as: UInt8.self, repeating: 0, count: size - 16)
      fill(object)
      store(object, $0)
    }
    write = { read($0.load(as: Raw.self)) }
  }

  // The layouts are those of docs/ABI/TypeMetadata.rst in Swift's repository.
  func becomeEnumeration() {
    func follow(_ place: Raw) -> Raw? {
      place.load(as: Int32.self) == 0 ? nil : place + Int(place.load(as: Int32.self))
    }
    let descriptor = metadata.load(fromByteOffset: 8, as: Raw.self)
    guard let cases = follow(descriptor + 16) else { return }
    for index in 0..<Int(cases.load(fromByteOffset: 12, as: Int32.self)) {
      let record = cases + 16 + 12 * index
      var payload: Any.Type? = Void.self
      if let name = follow(record + 4)?.assumingMemoryBound(to: UInt8.self) {
        var length = 0
        while name[length] != 0 { length += name[length] < 0x18 ? 5 : name[length] < 0x20 ? 9 : 1 }
        let isBoxed = record.load(as: Int32.self) & 1 != 0
        payload = isBoxed ? nil : _getTypeByMangledNameInContext(
          name, UInt(length), genericContext: descriptor, genericArguments: metadata + 16)
      }
      let name = follow(record + 8).map { String(cString: $0.assumingMemoryBound(to: CChar.self)) }
      parts.append(Part(name: name ?? "", layout: layout(payload ?? Any.self), offset: 0))
    }
    let (all, metadata, witnesses) = (parts, metadata, (metadata - 8).load(as: Raw.self))
    let tagOf = (witnesses + 88).load(as: (@convention(c) (Raw, Raw) -> Int32).self)
    let project = (witnesses + 96).load(as: (@convention(c) (Raw, Raw) -> Void).self)
    let inject = (witnesses + 104).load(as: (@convention(c) (Raw, Int32, Raw) -> Void).self)
    kind = .enumeration
    build = { let tag = nextInt(); all[tag].layout.build($0); inject($0, Int32(tag), metadata) }
    write = {
      let tag = tagOf($0, metadata)
      put(Double(tag))
      project($0, metadata)
      all[Int(tag)].layout.write($0)
      inject($0, tag, metadata)
    }
  }

  func make() -> Wrtcheck.Cell {
    let place = allocate(size)
    build(place)
    return Wrtcheck.Cell(type: type, place: place)
  }

  // Its position among those that are `seen`, and its description if it is new.
  func describe(_ seen: inout [Layout]) {
    if let index = seen.firstIndex(where: { $0 === self }) { return put(count: index) }
    put(count: seen.count)
    seen.append(self)
    put(count: kind.rawValue); put(text: _typeName(type)); put(count: size); put(count: parts.count)
    for part in parts { put(text: part.name); part.layout.describe(&seen) }
  }
}
