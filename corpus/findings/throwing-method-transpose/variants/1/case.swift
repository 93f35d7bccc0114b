import _Differentiation
extension Float {
  @differentiable(reverse)
  func k() throws -> Float { self }
}
extension Float {
  @transpose(of: k, wrt: self)
  static func transposeK(v: Float) throws -> Float { fatalError() }
}
