import _Differentiation
struct S: Differentiable {
  var p: Float { didSet {} }
  @differentiable(reverse) init(p: Float) { self.p = p }
}
@differentiable(reverse, wrt: x) func g(_ x: inout S, _ y: Float) { x.p += y }
