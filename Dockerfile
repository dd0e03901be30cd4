# docs/reference/serve.md says how to run it.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN DENO_INSTALL_ROOT=/opt/monitor npx -y "deno@$(cat .dvmrc)" task install

FROM debian:bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium curl fonts-liberation tini \
 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home monitor \
 && install -d -o monitor -g monitor -m 700 /data
COPY --from=build /opt/monitor /opt/monitor
ENV PATH=/opt/monitor/bin:$PATH MONITOR_STATE_PATH=/data/state.sqlite3
USER 10001
VOLUME /data
EXPOSE 8470
HEALTHCHECK --start-period=30s CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8470/healthz"]
# tini reaps the processes that Chromium leaves behind.
ENTRYPOINT ["tini", "--", "monitor"]
CMD ["serve", "--listen", "0.0.0.0:8470"]
