# Any Debian-like image with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The dependencies come first, so that a change to the code does not fetch them again.
COPY deploy/constraints.txt ./
RUN python3 -m venv /opt/machiavelli && /opt/machiavelli/bin/pip install -r constraints.txt
COPY pyproject.toml README.md LICENSE ./
COPY backend backend
COPY frontend frontend
COPY migrations migrations
RUN /opt/machiavelli/bin/pip install -c constraints.txt .

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data machiavelli \
    && install -d -o machiavelli -g machiavelli /data /backups
COPY --from=build /opt/machiavelli /opt/machiavelli
# Railway refuses an image that declares a volume, so the server warns when /data is not one.
ENV PATH=/opt/machiavelli/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    MACHIAVELLI_IMAGE_DATA=/data
USER 10001:10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s CMD ["python3", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(''.join(filter(str.isdigit, os.getenv('PORT', ''))) or 8000)); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["machiavelli"]
CMD ["serve", "--host", "0.0.0.0"]
