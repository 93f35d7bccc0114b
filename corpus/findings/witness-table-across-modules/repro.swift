// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swiftc -O -c -emit-module -parse-as-library lib.swift && swiftc -O -I . main.swift lib.o -o main && ./main
// Expected output: 4.0
// Actual: the compiler crashes

//--- lib.swift
import _Differentiation

public protocol Squarable: Differentiable {
  @differentiable(reverse)
  func squared() -> Self
}

extension Float: Squarable {
  @differentiable(reverse)
  public func squared() -> Float { self * self }
}

@inlinable
@differentiable(reverse)
public func square<T: Squarable>(_ x: T) -> T {
  x.squared()
}

//--- main.swift
import _Differentiation
import lib


print(gradient(at: Float(2), of: square))
