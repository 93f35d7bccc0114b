// swift-demangle --compact '$s1m1f1xySDyS3fYjrYTcG_tF'
// Expected in the output: @differentiable(reverse) (Swift.Float) -> sending Swift.Float
// Actual: 6.0.3 leaves out '@differentiable(reverse)'

import _Differentiation

// The symbol above is that of this function in a module 'm'.
func f(x: [Float: @differentiable(reverse) (Float) -> sending Float]) {}
