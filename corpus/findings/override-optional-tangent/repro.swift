// swiftc -c repro.swift
// Expected: it compiles
// Actual: an assertion of CanTypeDifferenceVisitor fails

struct Outer<T> {}

extension Outer where T: Equatable {
  struct Inner {}
}

class Base {
  subscript<T: Equatable>(key: T) -> Outer<T>.Inner {
    get { Outer<T>.Inner() }
    set {}
  }
}

class Derived: Base {
  override subscript<T: Equatable>(key: T) -> Outer<T>.Inner {
    get { Outer<T>.Inner() }
    set {}
  }
}
