name: shaders
on: pull_request

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - run: apt-get update && apt-get install -y git git-lfs npm
      # This is the pull request merged into its base, so its first parent is exactly what it changes.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          lfs: true
      - run: apt-get install -y ./ci/toonbench.deb
      - run: git config --global --add safe.directory "$PWD"
      - run: if [ -f .gitattributes ] && grep -q filter=lfs .gitattributes; then git lfs fetch origin HEAD^1; fi
      - run: if [ -f package-lock.json ]; then npm ci; fi
      - run: toonbench run shader-tests --against HEAD^1 --shard ${{ matrix.shard }}/3 --out shard
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  report:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y ./ci/toonbench.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
      - run: toonbench report shard-* --out report
      - run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
        if: always()
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report
