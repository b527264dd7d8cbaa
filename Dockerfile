# See docs/operations.md. deploy/check runs these commands without Docker.
FROM python:3.11-slim-bookworm AS build
ARG EXTRAS=servers
# The image's user cannot write bytecode, so each start would compile everything again.
ARG UV_COMPILE_BYTECODE=1
RUN pip install --quiet --no-cache-dir --target /opt/uv uv==0.13.15
WORKDIR /opt/checkout
COPY . .
RUN /opt/uv/bin/uv venv --quiet --python python /opt/tieout \
    && /opt/uv/bin/uv pip install --quiet --python /opt/tieout --constraints requirements-dev.txt ".[$EXTRAS]"

FROM python:3.11-slim-bookworm
# No bubblewrap: a container may not make the namespaces that it needs. Landlock needs no package.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --create-home tieout
RUN install --directory --owner 10001 --group 10001 --mode 700 /data /data/backups
COPY --from=build /opt/tieout /opt/tieout
ENV PATH=/opt/tieout/bin:$PATH TIEOUT_HOME=/data TIEOUT_LOG=json PORT=8080 PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=8); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
# With exec the server gets SIGTERM itself, and drains.
CMD ["sh", "-c", "exec tieout serve --host 0.0.0.0 --port \"$PORT\""]
