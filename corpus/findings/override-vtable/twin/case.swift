import _Differentiation
class S: Differentiable {
  @differentiable(reverse, wrt: x)
  func f<T>(x: inout Float, y: T) {}
}
class A: S {
  @differentiable(reverse, wrt: x)
  override func f<T>(x: inout Float, y: T) {}
}
