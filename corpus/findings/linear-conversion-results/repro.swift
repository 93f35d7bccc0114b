// swiftc -c -Xfrontend -sil-verify-all repro.swift
// Expected error: conversion to '@differentiable(_linear)' function type is not yet supported
// Actual: the verifier finds that the returned value has the wrong type

import _Differentiation

func duplicate(_ x: Float) -> (Float, Float) {
  (x, x)
}

func linearDuplicate() -> @differentiable(_linear) (Float) -> (Float, Float) {
  duplicate
}
