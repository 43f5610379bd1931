name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs from Debian, as root.
    container:
      image: node:24-bookworm
      options: --init --ipc=host
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      # The package tests clone the checkout, which belongs to another user.
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  image:
    if: github.ref_type == 'tag'
    needs: checks
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/build-push-action@v6
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          tags: fairground:${{ github.ref_name }}
          outputs: type=oci,dest=${{ runner.temp }}/fairground.tar
      - uses: actions/upload-artifact@v4
        with:
          name: fairground-${{ github.ref_name }}
          path: ${{ runner.temp }}/fairground.tar
