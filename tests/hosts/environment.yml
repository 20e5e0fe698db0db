name: posterior-lab-hosts
channels:
  - conda-forge
dependencies:
  - mkdocs
  - sphinx
  - quarto
