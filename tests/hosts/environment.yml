name: posterior-lab-hosts
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mkdocs
  - sphinx
  - quarto
