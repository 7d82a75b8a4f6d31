# The HTTP server. docs/install.md shows how to run it.

FROM debian:12-slim AS build
WORKDIR /source
COPY . .
RUN scripts/package

FROM debian:12-slim
COPY --from=build /source/build/*.deb /tmp/
RUN apt-get update \
    && apt-get install -y /tmp/*.deb tzdata \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && install -d -m 1777 /state
USER 1000:1000
ENV HOME=/state OBSIDIAN_VAULT_PATH=/vault MCP_HTTP_HOST=0.0.0.0
VOLUME /state
EXPOSE 3010
ENTRYPOINT ["vaultcarver", "--http"]
