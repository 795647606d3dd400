# From the root of the checkout: docker build --file deploy/Dockerfile --tag thousand .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/thousand \
    && /opt/thousand/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim-bookworm
# For backups. This release of Debian has the client of PostgreSQL 15, which compose.yaml runs.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client && rm -r /var/lib/apt/lists
RUN useradd --system --uid 1000 thousand && install --directory --owner thousand --mode 700 /data
COPY --from=build /opt/thousand /opt/thousand
ENV PATH=/opt/thousand/bin:$PATH THOUSAND_DATA=/data PYTHONUNBUFFERED=1
USER thousand
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["thousand"]
CMD ["serve", "--host", "0.0.0.0"]
