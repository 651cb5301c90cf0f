# Publishes the phone app. In the repository's settings, set Pages to deploy from GitHub Actions.
name: pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      # No two takes are alike, so recording again would make every phone download the voice again.
      - name: Take the voice from the published site, if there is one
        env:
          SITE: ${{ steps.pages.outputs.base_url }}
        run: |
          mkdir -p .cache/phrases
          curl -fsSL "$SITE/phrases.tar" -o phrases.tar || exit 0
          tar -xf phrases.tar -C .cache/phrases
      - run: scripts/phone --out "$RUNNER_TEMP/site"
      - run: tar -cf "$RUNNER_TEMP/site/phrases.tar" -C .cache/phrases .
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
      - name: Show the address, and a code to scan
        env:
          SITE: ${{ steps.deployment.outputs.page_url }}
        run: |
          sudo apt-get install -y -qq qrencode >/dev/null
          {
            echo "Open $SITE on the phone, or scan this:"
            echo '```'
            qrencode -t UTF8i -l H "$SITE"
            echo '```'
          } | tee -a "$GITHUB_STEP_SUMMARY"
