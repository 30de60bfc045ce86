"""The architectures, as torch modules. Tagging runs their ONNX exports and never imports them."""
