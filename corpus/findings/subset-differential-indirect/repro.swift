// swiftc -c -enable-library-evolution -Xfrontend -sil-verify-all repro.swift
// Expected: it compiles
// Actual: an assertion fails; on 6.3.1, SIL verification

import _Differentiation

public struct Point: Differentiable {}

@differentiable(reverse)
public func weighted(_ point: Point, _ weight: Float) -> (Float, Point) {
  (weight, point)
}

@differentiable(reverse)
public func unweighted(_ point: Point, _ weight: Float) -> Point {
  weighted(point, weight).1
}
