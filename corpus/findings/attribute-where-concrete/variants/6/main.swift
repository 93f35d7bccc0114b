import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: [T], _ y: @escaping @differentiable(reverse) (Float) -> Float) -> Float {
  switch withoutDerivative(at: x.count) { case 0: _ = y; default: break }
  return 6
}
