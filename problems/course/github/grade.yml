# Copy to .github/workflows/ in a private repository that holds assignment.yaml and submissions/.
name: Grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      # kktcheck is not on PyPI. Keep a clone or a submodule in ./kktcheck, or set the repository variable
      # KKTCHECK_SOURCE to a wheel or to git+https://HOST/OWNER/kktcheck@TAG.
      - name: Install kktcheck
        env:
          SOURCE: ${{ vars.KKTCHECK_SOURCE || './kktcheck' }}
        run: python -m pip install "$SOURCE"

      # Without --exit-zero, the job fails unless every answer is right.
      - name: Grade
        run: |
          options=()
          if [[ -f overrides.yaml ]]; then options+=(--overrides overrides.yaml); fi
          mkdir -p results
          kktcheck grade assignment.yaml submissions "${options[@]}" --format github --budget 1500 --exit-zero \
            --output results/marks.csv --output results/marks.json --output results/junit.xml

      - uses: actions/upload-artifact@v7
        with:
          name: marks
          path: results
