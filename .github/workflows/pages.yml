name: Publish the lesson

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/cache@v5
        with:
          path: ~/.cache/posterior-lab
          key: toolchain-${{ runner.os }}-${{ hashFiles('environment.yml', 'wasm/environment.yml') }}
      - uses: mamba-org/setup-micromamba@v3
      - run: ./dev test
      # The site holds the downloads too: the script, the one-file lesson and the SCORM package.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
