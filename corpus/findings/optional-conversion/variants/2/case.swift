import _Differentiation
func f(x: ((Int, Float) -> Float16)?) {
  let p: (@differentiable(reverse) (@noDerivative Int, Float) -> Float16)? = x
}
