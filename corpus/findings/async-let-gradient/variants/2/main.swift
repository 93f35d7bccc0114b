import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: @escaping @differentiable(reverse) ([Float], Float) -> Float) async -> Float {
  if 1 < 1 { return 2 }
  async let z = x
  return y([(await z)], x)
}
