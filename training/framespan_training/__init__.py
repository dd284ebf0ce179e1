"""Fits the networks of framespan: prepared examples in, ONNX out."""
