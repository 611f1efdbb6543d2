#!/bin/sh
# Gradescope runs this once, as root, to build the image.
set -eu
grader=$(dirname "$0")/grader
[ -f "$grader" ] || grader=/autograder/source/grader

chmod +x "$grader"
if ! why=$("$grader" --version 2>&1); then
    cat >&2 <<END
The grader in this package does not run here: $why
It was built for @PLATFORM@. This image is $(uname -sm), with $(ldd --version 2>&1 | head -n 1).
Choose a newer base image, or package with a grader built for this architecture and glibc.
END
    exit 1
fi

# The image's own default JDK and Node may be years past their end of life.
if command -v apt-get >/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    install="apt-get install -y --no-install-recommends"
    apt-get update
    $install gcc g++ libc6-dev python3 rustc fp-compiler ca-certificates curl
    $install openjdk-21-jdk-headless || $install openjdk-17-jdk-headless
else
    dnf install -y gcc gcc-c++ python3 rust java-21-openjdk-devel tar gzip
fi

release=https://nodejs.org/dist/latest-v24.x
platform=linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
cd "$(mktemp -d)"
curl -fsSL "$release/SHASUMS256.txt" | grep -e "-$platform.tar.gz$" >sum
archive=$(awk '{ print $2 }' sum)
curl -fsSLO "$release/$archive"
sha256sum -c sum
tar -xzf "$archive" -C /usr/local --strip-components 1 --no-same-owner
