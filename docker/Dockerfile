# Builds an image that holds one static program and its licences. The context is the repository's root.

# Any image with Bash, Rust and a C compiler will do.
ARG BUILDER=docker.io/library/rust:1.95-slim-bookworm

FROM ${BUILDER} AS builder
ARG PROFILE=release
# Otherwise a debug build would look for the page in the builder's /src.
ENV CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false
WORKDIR /src
COPY . .
# The caches keep the compiled dependencies from one build to the next. Cargo goes by file times, so without
# the touch it would take an older checkout for what it has already compiled. Naming the target keeps
# crt-static away from procedural macros, which cannot be linked that way. Called as parlor-server, the
# client is the server, so the image needs only one program.
RUN --mount=type=cache,id=parlor-registry,target=/usr/local/cargo/registry,sharing=locked \
    --mount=type=cache,id=parlor-target,target=/target,sharing=locked \
    find . -type f -exec touch {} + \
    && host=$(rustc --print host-tuple) \
    && RUSTFLAGS="-C target-feature=+crt-static" \
        cargo build --locked --profile "$PROFILE" --target "$host" --target-dir /target --package parlor \
    && mkdir -p /out/bin /out/data \
    && cp "/target/$host/$(echo "$PROFILE" | sed 's/^dev$/debug/')/parlor" /out/bin/ \
    && ln -s parlor /out/bin/parlor-server \
    && CARGO_TARGET_DIR=/target tools/deploy/notices "$host" parlor >/out/NOTICE

FROM scratch
LABEL org.opencontainers.image.title="Parlor" \
      org.opencontainers.image.description="A self-hosted server for turn-based games" \
      org.opencontainers.image.licenses="MIT"
COPY --from=builder /out/bin /bin
COPY --from=builder /src/LICENSE /out/NOTICE /
# A fresh volume takes its owner from this folder.
COPY --from=builder --chown=65532:65532 /out/data /data
USER 65532:65532
# There is no /tmp for the copy of the database that `forget` makes.
ENV PATH=/bin PARLOR_DATA=/data SQLITE_TMPDIR=/data
VOLUME /data
EXPOSE 7275
HEALTHCHECK --interval=30s --timeout=10s --start-period=5s CMD ["/bin/parlor-server", "health"]
ENTRYPOINT ["/bin/parlor-server"]
