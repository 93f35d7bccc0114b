// swiftc -c -Osize -wmo repro.swift
// Expected: it compiles
// Actual: the verifier says "debug type mismatch without a DIExpr" on 6.2.3

protocol Tag {}

extension Float: Tag {
  func log(_ tag: consuming any Tag) {
    _ = copy tag
  }
}

public func run(_ x: Float) {
  x.log(x)
}
