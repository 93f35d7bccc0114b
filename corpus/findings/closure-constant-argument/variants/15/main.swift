import _Differentiation
@differentiable(reverse) func f(_ x: @escaping @differentiable(reverse) (Float, SIMD2<Float>) -> Float, _ y: SIMD2<Float>) -> Float {
  let z = x(2, y)
  return (true ? 2 : 2) + z
}
