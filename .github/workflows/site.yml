# Publishes the site to GitHub Pages. It runs only when started by hand, from the Actions tab.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      site:
        description: Which site to publish ("course" includes the answers)
        type: choice
        options: [worksheets, course]
        default: worksheets

permissions: {}

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install -e ".[site]"
      - run: python -m tools.export --url "$ADDRESS" ${{ inputs.site == 'worksheets' && '--worksheets-only' || '' }}
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site/${{ inputs.site }}

  deploy:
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
