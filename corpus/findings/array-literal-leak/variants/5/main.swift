import _Differentiation
@differentiable(reverse) func f(_ x: [[Float]]) -> [[Float]] { false ? x : [[2], x[0], [2]] }
