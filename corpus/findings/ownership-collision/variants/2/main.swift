// Prints the flag words in the metadata of function types, and round-trips their names.
enum MetadataReader {
  @_silgen_name("fflush") static func flush(_ stream: Swift.UnsafeRawPointer?) -> Swift.Int32

  // At once, since the runtime may die on the next step.
  static func say(_ label: Swift.String, _ text: Swift.String) {
    Swift.print(label, text)
    _ = flush(nil)
  }

  static func show(_ label: Swift.String, _ word: Swift.UInt) {
    say(label, "0x" + Swift.String(word, radix: 16))
  }

  static func showWords(of type: Any.Type) {
    let record = Swift.unsafeBitCast(type, to: Swift.UnsafeRawPointer.self)
    var offset = 8
    // Each field is aligned to its size.
    func next(_ size: Swift.Int) -> Swift.UInt {
      offset = (offset + size - 1) / size * size + size
      if size == 8 { return record.load(fromByteOffset: offset - 8, as: Swift.UInt.self) }
      return Swift.UInt(record.load(fromByteOffset: offset - 4, as: Swift.UInt32.self))
    }
    let flags = next(8)
    show("  flags", flags)
    let count = flags & 0xffff
    for _ in 0...count { _ = next(8) }  // The types of the result and the parameters.
    if flags & 0x0200_0000 != 0 { for _ in 0..<count { show("  parameter", next(4)) } }
    if flags & 0x0800_0000 != 0 { show("  differentiability", next(8)) }
    if flags & 0x1000_0000 != 0 { _ = next(8) }  // The global actor.
    if flags & 0x8000_0000 != 0 { show("  extended", next(4)) }
  }

  static func inspect(_ probe: Swift.String, _ get: () -> Any.Type) {
    toSkip -= 1
    if toSkip >= 0 { return }
    say("type", probe)
    let type = get()
    showWords(of: type)
    let name = Swift._mangledTypeName(type) ?? ""
    say("  name", name)
    guard let found = Swift._typeByName(name) else { return say("  resolves", "to nothing") }
    say("  resolves", found == type ? "to itself" : "to another type")
  }

  // An argument says how many types to skip.
  nonisolated(unsafe) static var toSkip = Swift.Int(Swift.CommandLine.arguments.last ?? "") ?? 0
}

MetadataReader.inspect("probedType0", probedType0)
