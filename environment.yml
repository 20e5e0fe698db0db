name: posterior-lab
channels:
  - conda-forge
dependencies:
  - gxx=16 # ./dev leaves this out on macOS, and uses Clang.
  - emscripten=4.0.9
  # Emscripten needs this version of Clang.
  - clangxx=21
  - clang-tools=21
  - compiler-rt=21
  - llvm-tools=21
  - nodejs=26
  - python=3.15
  - cmake=4.4
  - ninja
  - eigen=5.0.1
  - libboost-headers=1.91
  - catch2=3.16
  - nlohmann_json
  - actionlint
