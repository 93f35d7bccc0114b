import _Differentiation
extension Float {
  @differentiable(reverse)
  func f() throws -> Float { self }
}
