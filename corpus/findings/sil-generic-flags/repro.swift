// swiftc -emit-ir -g repro.swift
// Expected in the output: $sxIgr_S2fIerggwyd_D
// Actual: the debug name is $sxIgr_S2fIerggyd_D, without the 'w' of '@noDerivative'

import _Differentiation

func minimize<T>(_ loss: @escaping @differentiable(reverse) (@noDerivative () -> T, Float) -> Float) {}
