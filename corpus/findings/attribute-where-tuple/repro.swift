import _Differentiation
@differentiable(reverse where T: Differentiable) func f<T>(_ x: T) -> [Float] {
  let y: (T, [Float], Float) = (x, [2], 2)
  return y.1
}
