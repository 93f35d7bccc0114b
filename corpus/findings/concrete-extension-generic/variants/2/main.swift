import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
extension S<Float> {
  @differentiable(reverse) func f<U: Differentiable>(_ x: S<U>) -> S<U> {
    for y in 0..<1 {}
    return x
  }
}
