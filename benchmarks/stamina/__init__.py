"""Long evenings, power cuts and failing sound."""
