import _Differentiation
class S: Differentiable {
  @differentiable(reverse, wrt: x)
  func f(x: inout (Float, Float)) {}
}
class A: S {
  @differentiable(reverse, wrt: x)
  override func f(x: inout (Float, Float)) {}
}
