// swiftc -c -O -wmo -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: the verifier says "memory is initialized, but shouldn't be"

protocol Tag {}

protocol Scorer {
  func score(_ tag: __owned any Tag) -> Self
}

extension Float: Tag, Scorer {
  func score(_ tag: __owned any Tag) -> Float { 2 }
}

@inline(never)
func score<T: Scorer>(_ x: T) -> T {
  x.score(Float(2))
}

public func run(_ x: Float) -> Float {
  score(x)
}
