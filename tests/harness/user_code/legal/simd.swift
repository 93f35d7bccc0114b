import _Differentiation
extension SIMD4 where Scalar == Float {
  @_alwaysEmitIntoClient public static func + (a: Self, b: Self) -> Self { a }
  @_alwaysEmitIntoClient @derivative(of: +) public static func vjpAdd(a: Self, b: Self) -> (value: Self, pullback: (Self) -> (Self, Self)) { fatalError() }
  @_alwaysEmitIntoClient public static func *= (a: inout Self, b: Scalar) { }
  @_alwaysEmitIntoClient @derivative(of: *=) public static func vjpScale(a: inout Self, b: Scalar) -> (value: Void, pullback: (inout Self) -> Scalar) { fatalError() }
  @_alwaysEmitIntoClient public static prefix func - (a: SIMD4<Float>) -> SIMD4<Float> { a }
  @_alwaysEmitIntoClient @derivative(of: -) public static func vjpNeg(a: Self) -> (value: Self, pullback: (TangentVector) -> TangentVector) { fatalError() }
}
extension SIMD where Self: Differentiable, Scalar: Differentiable & BinaryFloatingPoint, TangentVector == Self, Scalar.TangentVector == Scalar {
  @differentiable(reverse) func total() -> Scalar { fatalError() }
}
extension SIMD2 where Scalar: Differentiable & BinaryFloatingPoint, Scalar.TangentVector == Scalar {
  func norm() -> Scalar { x }
  @derivative(of: norm) func vjpNorm() -> (value: Scalar, pullback: (Scalar) -> Self) { fatalError() }
}
