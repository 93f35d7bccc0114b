// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swiftc -emit-module -enable-library-evolution Units.swift && swiftc -c -I . client.swift
// Expected: it compiles
// Actual: error: cannot differentiate functions that have not been marked '@differentiable' and that are defined in other files

//--- Units.swift
import _Differentiation

public struct Length: Differentiable {
  public var meters: Float
}

//--- client.swift
import _Differentiation
import Units

@differentiable(reverse)
func meters(of length: Length) -> Float {
  length.meters
}
