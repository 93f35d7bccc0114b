import _Differentiation
struct S {
  @transpose(of: f, wrt: 0)
  func f(x: Float) {}
}
