# Emscripten's package insists on a Binaryen that is too old to optimise its output, so a newer one
# lives apart from it.
name: posterior-lab-binaryen
channels:
  - conda-forge
dependencies:
  - binaryen=121
