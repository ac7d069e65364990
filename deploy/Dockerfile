# From the repository's root: docker build -f deploy/Dockerfile -t teban .
# Both stages use the same Debian release, so that the programs find the glibc that they were linked with.
FROM rust:1.95-trixie AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    CARGO_PROFILE_RELEASE_STRIP=symbols cargo build --release --locked --workspace --bin teban \
      --bin teban-gateway --bin teban-rules --bin teban-history --bin teban-simulation \
    && cd target/release \
    && install -D -t /out teban teban-gateway teban-rules teban-history teban-simulation

# This image has glibc, libgcc and the CA roots, but no shell.
FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /out/ /usr/local/bin/
# The user is numeric, so that the kubelet can verify that it is not root.
USER 65532:65532
CMD ["teban", "--help"]
