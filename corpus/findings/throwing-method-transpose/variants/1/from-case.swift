import _Differentiation
extension Float {
  @differentiable(reverse)
  func k() throws -> Float { self }
}
