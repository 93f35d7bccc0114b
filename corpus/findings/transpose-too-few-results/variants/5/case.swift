import _Differentiation
struct S {
  @transpose(of: f, wrt: self)
  static func f(x: Float) {}
}
