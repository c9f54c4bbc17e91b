# One image for every role: `docker run IMAGE serve`, `crawler`, `worker` or `scheduler`.

FROM python:3.11-bookworm AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/boreal && /opt/boreal/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/boreal/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data --create-home boreal
COPY --from=build /opt/boreal /opt/boreal
ENV PATH=/opt/boreal/bin:$PATH BOREAL_DATA_DIR=/data BOREAL_BIND=0.0.0.0
USER boreal
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["boreal"]
CMD ["up"]
