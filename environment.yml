name: posterior-lab
channels:
  - conda-forge
dependencies:
  # The 4.0 packages come with a Binaryen that cannot link them at -O2.
  - emscripten=3.1.58
  - clangxx=19
  - clang-tools=19
  - compiler-rt=19
  - llvm-tools=19
  - nodejs=24
  - python=3.13
  - cmake>=3.25
  - ninja
  - eigen=5.0.1
  - libboost-headers=1.91
  - catch2=3.16
  - nlohmann_json
  - actionlint
