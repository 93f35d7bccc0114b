import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: @escaping @differentiable(reverse) (inout T) -> T, _ y: T, _ z: @escaping @differentiable(reverse) (T, T) -> T) -> T {
  var a = y
  let b = x(&a)
  _ = z(a, b)
  return a
}
