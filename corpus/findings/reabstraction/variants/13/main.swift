import _Differentiation
func f(_ x: [@differentiable(reverse) ([Float], Float) -> Float]) -> Float {
  let y = x
  return y[0]([2, 2], 2)
}
