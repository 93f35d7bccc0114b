import _Differentiation
extension Float {
  @differentiable(reverse)
  func f() throws -> Float { self }
}
extension Float {
  @transpose(of: f, wrt: self)
  static func transposeF(v: Float) throws -> Float { fatalError() }
}
