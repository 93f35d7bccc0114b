// swiftc -emit-ir -g repro.swift
// Expected in the output: $s5repro7CounterCIeggI_D
// Actual: 6.0.3 writes $s5repro7CounterCIegg_D, without the 'I' of 'isolated'

actor Counter {}

func schedule(_ work: @escaping (isolated Counter) -> Void) {}
